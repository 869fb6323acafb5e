"""Plays one seeded match through the engine, and checks it on the way and at the end."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from random import Random
from typing import Any

import msgspec

from domain.codec import Codec
from domain.game import Game
from domain.match import seating
from domain.match.creation import new_match
from domain.match.record import Record
from domain.match.verdict import Unsound
from domain.match.verify import verify
from services.authoring.checks import positions
from services.authoring.checks.faults import Broken, CheckFailed, blaming
from services.authoring.checks.near_misses import near_misses
from services.authoring.checks.payloads import PayloadCheck
from services.authoring.checks.positions import readings, require_same
from services.authoring.checks.results import check_result
from services.authoring.checks.steps import careful_step, spelt, stored
from services.authoring.checks.tracing import Action, Step, TracedChance, take_step
from services.authoring.engine import Match

# The costly checks run on each of a match's first moves, and then on a share of the rest.
_CAREFUL_MOVES = 60
_CAREFUL_SHARE = 0.05
_LISTED_TRIED = 8
_BOT_SHARE = 0.1
_FAR_ROLLBACKS = 4


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """How one match is played."""

    seed: int
    seats: int
    options: Mapping[str, Any]
    first_seat: int | None
    random_moves: int
    """After so many moves, every seat plays its default move."""
    resigns_every: int | None
    """If set, a seat resigns after this many moves, again and again."""
    most_moves: int


class Playthrough:
    """One match. Its methods raise Broken, which `fault` turns into a report."""

    def __init__(self, game: Game[Any], plan: Plan) -> None:
        self.game = game
        self.plan = plan
        self.random = Random(plan.seed)
        self.steps: list[Step] = []
        self.payloads = PayloadCheck(game, plan.seats)
        self._actions: list[Action] = []
        self._resigned: list[int] = []
        self._codec = Codec(game.event_types)
        self._seed = f"{plan.seed:064x}"
        self._entropy = [""] * plan.seats
        self._notations: dict[str, None] = {}
        self._readings: dict[int, bytes] = {}
        """For each step that was checked with care, by its number, the readings of the state after it."""
        self._versions: list[int] = []
        """For each step but the last, the match's version after it."""

    def fault(self, broken: Broken) -> CheckFailed:
        fault = CheckFailed(
            broken.check,
            broken.reason,
            seed=self.plan.seed,
            seats=self.plan.seats,
            options=self.plan.options,
            first_seat=self.plan.first_seat,
            moves=[(seat, move) for seat, move in self._actions[: broken.after] if seat is not None],
        )
        fault.__cause__ = broken.__cause__
        return fault

    def play(self) -> bytes:
        """Play to the end, and return the record."""
        match = self._start()
        while not match.over:
            self._versions.append(match.version)
            played = len(self._actions)
            if played >= self.plan.most_moves:
                defaults = played - min(played, self.plan.random_moves)
                raise Broken(
                    "ending", f"The game has not ended after {played} moves, {defaults} of them default moves."
                )
            careful = played < _CAREFUL_MOVES or self.random.random() < _CAREFUL_SHARE
            if careful:
                self._check_moves(match)
            self._act(match, self._choose(match), careful=careful)
        self._check_far_rollbacks(match)
        self._check_log()
        self.payloads.repeat()
        return self._verified_record(match)

    def _initial(self) -> Any:
        plan = self.plan
        blank = new_match(
            self.game, id="", seats=plan.seats, seed=self._seed, options=plan.options, first_seat=plan.first_seat
        )
        return blank.initial

    def _start(self) -> Match[Any]:
        game, plan = self.game, self.plan
        options = seating.read_options(game, plan.options)
        if game.components(options) != game.components(options):
            raise Broken("purity", "`components` gives two answers for the same options.")
        initial = self._initial()
        with blaming("Reading the initial state, which a client may ask for,"):
            positions.check_views(game, initial, plan.seats)
        step = self._step(initial, Action(), careful=True)
        match = Match(game, plan.seats, seed=plan.seed, options=plan.options, first_seat=plan.first_seat)
        require_same(spelt(match.events()), spelt(step.events), "purity", "The same seed gives two setups")
        return match

    def _choose(self, match: Match[Any]) -> Action:
        played, every = len(self._actions), self.plan.resigns_every
        if every and (played + 1) % every == 0:
            return Action(self.random.choice([seat for seat in range(match.seats) if seat not in self._resigned]))
        seat = self.random.choice(match.to_act)
        if played >= self.plan.random_moves:
            return Action(seat, self.game.default_move(match.state, seat))
        return Action(seat, self.random.choice(match.legal_moves(seat)).notation)

    def _check_moves(self, match: Match[Any]) -> None:
        seat = self.random.choice(match.to_act)
        listed = match.legal_moves(seat)
        sample = self.random.sample(listed, min(_LISTED_TRIED, len(listed)))
        positions.check_listed(self.game, match.state, seat, sample, self._seed)
        texts = near_misses([move.notation for move in listed], list(self._notations), self.random)
        positions.check_unlisted(self.game, match.state, seat, texts)
        self._notations.update(dict.fromkeys(move.notation for move in sample))
        if self.random.random() < _BOT_SHARE:
            positions.check_bot(self.game, match.state, seat, self.plan.seed)

    def _step(self, state: Any, action: Action, *, careful: bool) -> Step:
        """Take and check a step outside the engine, where its use of chance can be traced."""
        game, seats = self.game, self.plan.seats
        is_resignation = action.seat is not None and action.move is None
        with blaming(str(action).capitalize(), "resign" if is_resignation else "exception"):
            if careful:
                step = careful_step(game, state, seats, action, self._seed, self._entropy)
                self._readings[len(self.steps)] = readings(game, step.after, seats)
            else:
                step = take_step(game, state, action, TracedChance(self._seed, self._entropy))
        self.steps.append(step)
        for event in step.events:
            stored(game, self._codec, event)
        self.payloads.add(len(self.steps) - 1, step.events)
        positions.check_turn(game, step.after, seats, self._resigned)
        if (result := game.result(step.after)) is not None:
            check_result(game, result, seats, self._resigned)
            if action.seat is None:
                raise Broken("ending", "The game is over after the setup, and a match ends only with a move.")
        elif is_resignation and len(self._resigned) >= seats - 1 and not game.cooperative:
            raise Broken("resign", "At most one seat has not resigned, so the game must end at once.")
        return step

    def _act(self, match: Match[Any], action: Action, *, careful: bool) -> None:
        seat, move = action
        assert seat is not None
        self._actions.append(action)
        if move is None:
            self._resigned.append(seat)
        step = self._step(match.state, action, careful=careful or move is None)
        before = match.copy()
        _give(match, action)
        events = spelt(match.events(after=before.version))
        require_same(events, spelt(step.events), "purity", f"Deciding {action} twice gives other events")
        if careful:
            self._check_undo(before, match, action)

    def _check_undo(self, before: Match[Any], after: Match[Any], action: Action) -> None:
        """On a copy, undo the action, or roll it back if there is no free undo. Then give it again."""
        assert action.seat is not None
        undone = after.copy()
        with blaming(f"Undoing {action}", "undo"):
            if action.move is not None and undone.can_undo(action.seat):
                undone.undo(action.seat)
            else:
                undone.roll_back(before.version)
            expected = readings(self.game, before.state, before.seats)
            found = readings(self.game, undone.state, before.seats)
            require_same(found, expected, "undo", f"Undoing {action} does not restore the position")
            _give(undone, action)
        again = spelt(undone.events(after=before.version))
        require_same(again, spelt(self.steps[-1].events), "undo", f"After an undo, {action} gives other events")

    def _check_far_rollbacks(self, match: Match[Any]) -> None:
        """Roll copies back to the first moves. Unlike an undo of the last move, that folds old events again."""
        for number, version in enumerate(self._versions[:_FAR_ROLLBACKS]):
            undone = match.copy()
            what = f"A rollback from the end to version {version}"
            with blaming(what, "undo"):
                undone.roll_back(version)
                found = readings(self.game, undone.state, match.seats)
            require_same(found, self._readings[number], "undo", f"{what} does not restore the position")

    def _check_log(self) -> None:
        """Fold the stored events into a new initial state, as a server does after a restart, and play on from it."""
        states = [self._initial()]
        for number, step in enumerate(self.steps):
            with _folding(number):
                events = (stored(self.game, self._codec, event) for event in step.events)
                states.append(reduce(self.game.evolve, events, states[-1]))
                if expected := self._readings.get(number):
                    found = readings(self.game, states[-1], self.plan.seats)
                    require_same(found, expected, "fold", "The stored log folds to another state than was played")
        # Only now is `decide` called, since it might leave something behind that the fold needs.
        for number in self._readings:
            step = self.steps[number]
            with _folding(number):
                again = step.action.events(self.game, states[number], TracedChance(self._seed, self._entropy))
                require_same(spelt(again), spelt(step.events), "fold", f"After a restart, {step.action} differs")

    def _verified_record(self, match: Match[Any]) -> bytes:
        record = match.record()
        try:
            verify(msgspec.json.decode(record, type=Record), {self.game.id: self.game})
        except Unsound as fault:
            raise Broken("verify", f"`kifu verify` calls the match's record unsound: {fault}.") from None
        return record


@contextmanager
def _folding(number: int) -> Iterator[None]:
    """Report a fault of the fold at the step with this number, and not at the end of the match."""
    try:
        with blaming("Folding the stored log", "fold"):
            yield
    except Broken as broken:
        broken.after = number
        raise


def _give(match: Match[Any], action: Action) -> None:
    assert action.seat is not None
    if action.move is None:
        match.resign(action.seat)
    else:
        match.play(action.seat, action.move)
