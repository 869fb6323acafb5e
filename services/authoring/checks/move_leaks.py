"""Finds leaks of secret moves. It plays another move in place of one, and compares what each viewer is given."""

from collections.abc import Collection, Sequence

from domain.game import SPECTATOR, Viewer
from services.authoring.checks import sight
from services.authoring.checks.courses import Courses, leak
from services.authoring.checks.sight import Difference
from services.authoring.checks.tracing import Action, Step

# How many moves of each match are changed, beyond the first few.
_MOVES = 30


class MoveLeakCheck:
    """Checks one played match."""

    def __init__(self, courses: Courses, steps: Sequence[Step], *, public: Collection[str]) -> None:
        self._courses = courses
        self._game = courses.game
        self._steps = steps
        self._public = public

    def run(self) -> None:
        """Raise Broken for a leak."""
        # The first moves are always tried, since many games open with a secret choice.
        numbers = range(1, len(self._steps))
        for number in (*numbers[:4], *self._courses.sample(numbers[4:], _MOVES)):
            self._try_move(number)

    def _try_move(self, number: int) -> None:
        """Play another move in place of one, and see who can tell."""
        real = self._steps[number]
        seat, move = real.action
        if seat is None or move is None:
            return
        choices = [each.notation for each in self._game.legal_moves(real.before, seat) if each.notation != move]
        if not choices:
            return
        other_move = self._courses.random.choice(choices)
        other = self._courses.replay(real, real.before, Action(seat, other_move), real.drawn)
        if other is None or real.events[0].topic in self._public:
            return
        rivals = [viewer for viewer in self._courses.viewers if viewer.seat != seat]
        aware = self._courses.differences_in_views(rivals, real, other)
        aware |= self._courses.differences_in_events(rivals, real, other)
        secret, first = f"seat {seat} played {move!r} and not {other_move!r}", real.events[0]
        if first.sealed and other.events[0].sealed and len(real.events) == 1:
            for viewer, difference in aware.items():
                raise leak(viewer, secret, difference, number, f"{first.topic} is sealed.")
            self._courses.check_moves(rivals, real.after, other.after, secret, number)
        elif not first.sealed and not aware and self._is_private(Viewer(seat), real, other):
            notation = Difference("the move's notation", move, other_move)
            why = f"The view and the events hide that. Mark {first.topic} as `sealed`, or name a slot and not a card."
            raise leak(SPECTATOR, secret, notation, number, why)

    def _is_private(self, mover: Viewer, real: Step, other: Step) -> bool:
        """Whether the mover's events name what the notation names, as when a move says which card it puts face down."""
        told = sight.in_events(self._game, mover, real, other)
        if told is None:
            return False
        in_notation = sight.changed_words(real.action.move, other.action.move)
        in_event = sight.changed_words(told.real, told.other)
        shown = sight.in_view(self._game, mover, real.after, other.after)
        in_view = sight.changed_words(shown.real, shown.other) if shown else (set(), set())
        named = in_notation[0] & in_event[0] & (in_view[0] | in_view[1])
        # A number may be a slot, which tells nothing.
        return any(not word.isdecimal() for word in named)
