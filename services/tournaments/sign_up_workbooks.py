"""Reads workbooks in processes of their own, so that a parser's crash, hang or greed harms nobody else."""

import os
import sys
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from domain.language import current_language, speaking
from domain.sign_up import workbook
from domain.sign_up.choices import Choices
from domain.sign_up.reading import Reading, read_sheets
from services import limits
from services.work.fair_queue import FairQueue
from services.work.processes import WorkProcesses

WORKBOOK_SECONDS = 15
WORKBOOK_MEMORY_BYTES = 512 * 1024 * 1024
_AT_ONCE = 2
_STDERR = 2


class Workbooks:
    """It shares no process with bots or seating, which must not wait for a workbook or inherit its limits."""

    def __init__(self, seconds: float = WORKBOOK_SECONDS) -> None:
        self._seconds = seconds
        self._queue = FairQueue(slots=_AT_ONCE, per_owner=1)
        self._processes = WorkProcesses()

    async def read(self, file: bytes, choices: Choices, owner: str) -> Reading:
        async with self._queue.slot(owner):
            try:
                return await self._processes.run(
                    _read, file, choices, current_language(), owner=owner, seconds=self._seconds
                )
            except (TimeoutError, MemoryError):
                raise workbook.too_large() from None
            except BrokenProcessPool:
                raise workbook.unreadable() from None

    def close(self) -> None:
        self._processes.close()


def _read(file: bytes, choices: Choices, language: str) -> Reading:
    _confine()
    with speaking(language):
        return read_sheets(workbook.sheets_of(file), choices, limits.NAME)


def _confine() -> None:
    """Limit this process's memory, and keep a dying parser's last words, which may quote a cell, out of the log."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), _STDERR)
    if sys.platform != "win32":
        import resource

        # The host may have set a lower limit already, or have none of this kind.
        for kind, most in ((resource.RLIMIT_DATA, WORKBOOK_MEMORY_BYTES), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))
