"""The games that a node has loaded."""

from collections import UserDict
from typing import Any

from domain.game import Game
from domain.refusal import invalid, quoted


class Games(UserDict[str, Game[Any]]):
    """Each game under its id."""

    def named(self, typed: str) -> Game[Any]:
        """The game with this id, however it was typed. Refuses an unknown one."""
        game = self.get(typed) or self.get("-".join(typed.lower().replace("_", " ").split()))
        if game is None:
            raise invalid(f"There is no game {quoted(typed)}. This server has {', '.join(self)}.")
        return game
