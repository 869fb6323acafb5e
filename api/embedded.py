"""A node that lives inside a host's own ASGI app."""

import asyncio
import contextvars
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager

from starlette.routing import Router
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from api.app import create_app
from api.logs import logger
from api.rest.problem import refuse
from domain.refusal import Code, Refusal
from services.bootstrap import Services
from services.settings import CannotStart

OpenServices = Callable[[], AbstractContextManager[Services]]

_TRY_LATER = 1013


class _Run:
    """One life of the node, in a task of its own, so that it outlasts the request that began it.

    When the event loop ends it cancels the task, which then closes the store.
    """

    def __init__(self, open_services: OpenServices) -> None:
        self._open_services = open_services
        self._started: asyncio.Future[ASGIApp] = asyncio.get_running_loop().create_future()
        self._stopping = asyncio.Event()
        # An empty context, or clocks and bots would inherit the context variables of that request.
        self.task = asyncio.create_task(self._live(), context=contextvars.Context())

    async def app(self) -> ASGIApp:
        """Wait for the start. Raises what stopped it."""
        return await asyncio.shield(self._started)

    async def stop(self) -> None:
        self._stopping.set()
        await self.task

    async def _live(self) -> None:
        loop = asyncio.get_running_loop()
        stack = ExitStack()
        # Opening a store blocks, and its lock must be released by the thread that took it.
        with ThreadPoolExecutor(1, "kifu-start") as thread:
            try:
                services = await loop.run_in_executor(thread, stack.enter_context, self._open_services())
                app = await loop.run_in_executor(thread, create_app, services)
                await self._serve(services, app)
            except Exception as error:
                if self._started.done():
                    raise
                self._started.set_exception(error)
            finally:
                self._started.cancel()
                thread.submit(stack.close).result()

    async def _serve(self, services: Services, app: ASGIApp) -> None:
        async with services.running():
            self._started.set_result(app)
            try:
                await self._stopping.wait()
            finally:
                services.hub.close()


class App:
    """kifu as an ASGI app. It starts with its lifespan, or else on its first request."""

    def __init__(self, open_services: OpenServices) -> None:
        """Use `kifu.server.create_app` to make one."""
        self._open_services = open_services
        self._run: _Run | None = None

    @asynccontextmanager
    async def lifespan(self, host: object = None) -> AsyncIterator[None]:
        """Open the store and run clocks, bots and webhooks until the block ends. Raises CannotStart.

        It fits the `lifespan` argument of Starlette and FastAPI, which pass their app as `host`.
        """
        run = self._current_run()
        try:
            await run.app()
            yield
        finally:
            await run.stop()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await Router(lifespan=self.lifespan)(scope, receive, send)
            return
        try:
            app = await self._current_run().app()
        except CannotStart as error:
            logger.error("kifu cannot start: %s", error)
            app = _refuse_as_unavailable
        # Parameters in the host's part of the path are no arguments of kifu's operations.
        await app({**scope, "path_params": {}}, receive, send)

    def _current_run(self) -> _Run:
        """After a stop or a failed start, this begins a new one."""
        if self._run is None or self._run.task.done():
            self._run = _Run(self._open_services)
        return self._run


async def _refuse_as_unavailable(scope: Scope, receive: Receive, send: Send) -> None:
    refusal = Refusal(Code.UNAVAILABLE, "kifu cannot start. The server's log says why.", key="cannot-start")
    if scope["type"] == "http":
        await refuse(refusal)(scope, receive, send)
        return
    socket = WebSocket(scope, receive, send)
    await socket.close(_TRY_LATER, f"{refusal.code}: {refusal.reason}")
