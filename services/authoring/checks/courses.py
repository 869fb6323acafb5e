"""Plays a step of a match another way, and finds who can tell the two courses apart."""

from collections.abc import Sequence
from random import Random
from typing import Any

from domain.game import SPECTATOR, Game, Viewer
from services.authoring.checks import sight
from services.authoring.checks.faults import Broken
from services.authoring.checks.positions import name_of
from services.authoring.checks.sight import Difference
from services.authoring.checks.tracing import Action, Step, TracedChance, take_step

_PREVIEWS = 4


class Courses:
    """What the checks for leaked draws and leaked moves share, for one match."""

    def __init__(self, game: Game[Any], seats: int, random: Random) -> None:
        self.game = game
        self.random = random
        self.viewers = [*map(Viewer, range(seats)), SPECTATOR]

    def sample(self, items: Sequence[Any], most: int) -> list[Any]:
        return self.random.sample(items, min(most, len(items)))

    def replay(self, real: Step, state: Any, action: Action, script: dict[str, list[str]]) -> Step | None:
        """The step in the other course, or None if play takes a visibly different turn there or ends."""
        try:
            other = take_step(self.game, state, action, TracedChance("", script=script))
        except Exception:  # Mostly a refusal: the move names a card that the seat does not hold in this course.
            return None
        to_act = self.game.to_act(real.after)
        same_turn = len(other.events) == len(real.events) and self.game.to_act(other.after) == to_act
        return other if to_act and same_turn and other.drawn == script else None

    def differences_in_events(self, viewers: Sequence[Viewer], real: Step, other: Step) -> dict[Viewer, Difference]:
        return {each: found for each in viewers if (found := sight.in_events(self.game, each, real, other))}

    def differences_in_views(self, viewers: Sequence[Viewer], real: Step, other: Step) -> dict[Viewer, Difference]:
        return {each: found for each in viewers if (found := sight.in_view(self.game, each, real.after, other.after))}

    def check_moves(self, unaware: Sequence[Viewer], real: Any, other: Any, secret: str, number: int) -> None:
        """Raise Broken if the moves that are open to an unaware seat tell the two states apart."""
        for viewer in unaware:
            if viewer.seat is None:
                continue
            listed = [move.notation for move in self.game.legal_moves(real, viewer.seat)]
            # A move such as "call" or "pass" tends to stand first or last among many of one other kind.
            tried = list(dict.fromkeys([*listed[:1], *listed[-1:], *self.sample(listed, _PREVIEWS - 2)]))
            if difference := sight.in_moves(self.game, viewer.seat, real, other, tried):
                raise leak(viewer, secret, difference, number, "Its view and the events hide that.")


def leak(viewer: Viewer, secret: object, difference: Difference, number: int, why: str) -> Broken:
    reason = f"{name_of(viewer).capitalize()} can tell from {difference} that {secret}. {why}"
    return Broken("secrets", reason, after=number)
