"""All that kifu holds about a player. Each feature registers its part, so that export and erasure miss none."""

from collections.abc import Awaitable, Callable
from typing import Any

from domain.refusal import Refusal

Export = Callable[[str], Awaitable[Any]]
"""Gives a player's part, as shapes or plain JSON values."""

Erase = Callable[[str], Awaitable[object]]
"""Removes a player's part after their account is closed. It runs again if it was cut short."""


class PersonalData:
    def __init__(self) -> None:
        self._exports: dict[str, Export] = {}
        self._erasures: list[Erase] = []

    def add(self, name: str, *, export: Export | None = None, erase: Erase | None = None) -> None:
        """`name` is the part's key in the exported file."""
        if export:
            self._exports[name] = export
        if erase:
            self._erasures.append(erase)

    async def export(self, player: str) -> dict[str, Any]:
        return {name: await export(player) for name, export in self._exports.items()}

    async def erase(self, player: str) -> None:
        """A part that is refused holds up no other. The first refusal is raised at the end."""
        refusals = []
        for erase in self._erasures:
            try:
                await erase(player)
            except Refusal as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
