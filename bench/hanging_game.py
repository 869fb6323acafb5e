"""A game for `--games`, whose stronger bot does not come back."""

import time
from typing import Any

from domain.games.yokohama import Yokohama


class Hanging(Yokohama):
    id, name = "hanging", "Hanging"

    @staticmethod
    def strong_move(*_: Any) -> str:
        # It spins, which is worse than sleeping. It gives up in the end, in case its server was killed.
        until = time.monotonic() + 120
        while time.monotonic() < until:
            pass
        raise TimeoutError
