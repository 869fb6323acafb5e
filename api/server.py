"""Runs nodes under uvicorn, after checking every setting."""

import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from ipaddress import ip_network

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from api.app import create_app
from api.connections import BoundedHttp
from api.games import load_games
from api.lean_socket import LeanSocket
from api.listener import listen, url_of
from api.logs import configure_logs, log_exceptions_in_full, logger
from api.node import open_node
from api.process import owning_the_process
from services import limits
from services.bootstrap import open_services
from services.settings import CannotStart, Settings
from services.work.processes import stay_with_parent

_for_life = ExitStack()


def serve(settings: Settings, announce: Callable[[str], None]) -> None:
    if settings.workers > 1 and not settings.redis:
        raise CannotStart("Several workers need Redis to wake each other. Add --redis redis://HOST, or use one worker.")
    _proxies(settings)
    _start_logging(settings)
    _allow_many_sockets()
    with ExitStack() as stack:
        services = stack.enter_context(open_node(settings, load_games(settings.sheets, settings.games)))
        app = owning_the_process(create_app(services), services)
        listener = stack.enter_context(listen(settings))
        announce(url_of(listener))
        if settings.workers == 1:
            # Uvicorn raises the signal again once it has drained. The store must still be closed after that.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            with suppress(KeyboardInterrupt):
                uvicorn.Server(_config(settings, lambda: app)).run([listener])
            return
        services.log.close()
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = stack.enter_context(tempfile.TemporaryDirectory(prefix="kifu-"))
        Multiprocess(_config(settings, partial(_worker, settings)), [listener]).run()


def _worker(settings: Settings) -> ASGIApp:
    stay_with_parent()
    _start_logging(settings)
    try:
        services = _for_life.enter_context(open_services(settings, load_games(settings.sheets, settings.games)))
    except CannotStart as error:
        # The store is away. The parent starts another worker, and the ones that are running sit it out.
        logger.error("A worker cannot start: %s", error)
        time.sleep(1)
        sys.exit(1)
    return owning_the_process(create_app(services), services)


def _start_logging(settings: Settings) -> None:
    configure_logs(settings.log_level)
    if settings.dev:
        log_exceptions_in_full()


def _config(settings: Settings, make_app: Callable[[], ASGIApp]) -> uvicorn.Config:
    return uvicorn.Config(
        make_app,
        factory=True,
        interface="asgi3",
        workers=settings.workers,
        http=BoundedHttp,
        ws=LeanSocket,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=_proxies(settings),
        ws_max_size=limits.FRAME_BYTES,
        ws_ping_interval=settings.heartbeat,
        ws_ping_timeout=2 * settings.heartbeat,
        # Compression would cost each socket its own buffers, and its own pass over every frame.
        ws_per_message_deflate=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=10,
        timeout_worker_healthcheck=30,
    )


def _proxies(settings: Settings) -> list[str]:
    """Uvicorn would take a mistyped one for a name, and quietly count every caller as the proxy."""
    proxies = settings.trusted_proxies.replace(",", " ").split()
    if proxies == ["*"]:
        return proxies
    try:
        return [str(ip_network(proxy, strict=False)) for proxy in proxies]
    except ValueError as error:
        raise CannotStart(f"Cannot read --trusted-proxies: {error}. Write it like 10.0.0.5,172.16.0.0/12.") from None


def _allow_many_sockets() -> None:
    with suppress(ImportError, OSError, ValueError):
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
