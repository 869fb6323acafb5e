"""Opens the services of a node that is going to serve, by itself or inside a host's app."""

import asyncio
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from domain.game import Game
from services.bootstrap import Services, open_services, sole_server
from services.relay import check_reachable
from services.settings import Settings


@contextmanager
def open_node(settings: Settings, games: Mapping[str, Game[Any]]) -> Iterator[Services]:
    """Check what the settings point to, lock an SQLite store and open it. Raises CannotStart.

    It blocks, so call it outside any event loop. The thread that enters must also leave, to release the lock.
    """
    if settings.redis:
        asyncio.run(check_reachable(settings.redis))
    with ExitStack() as stack:
        # Opening a store may migrate it, which must not happen under another server. But a location that is
        # no file yet is opened first, so that a mistyped one gets its own error and no lock file.
        is_file = os.path.isfile(os.path.expanduser(settings.database))
        if is_file:
            stack.enter_context(sole_server(settings))
        services = stack.enter_context(open_services(settings, games))
        if not is_file:
            stack.enter_context(sole_server(settings))
        if services.access.host:
            services.access.host.check_key_set()
        yield services
