"""A game, for `--games`, whose bot tells by its move where it ran and what it saw."""

import multiprocessing

from domain.games.yokohama import Yokohama


class Telltale(Yokohama):
    id = "telltale"

    @staticmethod
    def strong_move(view, seat, moves, random):
        """The second move if all is well. The first is also what a failed bot plays."""
        only_its_own = [player.seat for player in view.players if player.secrets] == [seat]
        return moves[int(only_its_own and multiprocessing.parent_process() is not None)].notation
