"""The games that a node has loaded."""

from collections import UserDict
from typing import Any

from domain.game import Game
from domain.language import _
from domain.refusal import invalid, quoted


class Games(UserDict[str, Game[Any]]):
    """Each game under its id."""

    def named(self, typed: str) -> Game[Any]:
        """The game with this id, however it was typed. Refuses an unknown one."""
        game = self.get(typed) or self.get("-".join(typed.lower().replace("_", " ").split()))
        if game is None:
            raise invalid(
                _("There is no game {game}. This server has {games}.").format(
                    game=quoted(typed), games=", ".join(self)
                ),
                key="no-such-game",
            )
        return game
