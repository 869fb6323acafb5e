"""A match as its events leave it."""

from array import array
from typing import Any

import msgspec

from domain.chance import Chance
from domain.game import Game, Result
from domain.match.chain import NO_HASH, Entry
from domain.match.clock import Clocks
from domain.match.events import MatchFinished, MovesUndone, PlayerJoined, TakebackRequested
from domain.match.game_history import GameHistory
from domain.match.rating import MatchUnratedReason, unrated_by_terms
from domain.match.reasons import MatchEndReason, SeatLeftReason, why_resigned
from domain.match.terms import ADMIN, Bot, Secret, Status, Terms
from domain.match.version_set import VersionSet
from domain.results import StoredResult

_OVER = (Status.FINISHED, Status.ABORTED)


class Step(msgspec.Struct, frozen=True, gc=False):
    """A move or a resignation with all that it caused. Undo cancels whole steps."""

    first: int
    last: int
    reveals: bool
    clocks: Clocks
    """As they stood before it."""
    snapshot: Any
    """The game's state before it, from which an undo can go on. Most older steps have None, to save memory."""


def _no_versions() -> "array[int]":
    return array("L")


class MatchState(msgspec.Struct):
    """Only a fold changes one, and only its own copy. Everyone else treats it as frozen."""

    game: Game[Any]
    terms: Terms
    secret: Secret
    components: bytes
    initial: Any
    play: Any
    """The game's own state."""
    rules_version: int
    seats: tuple[PlayerJoined | None, ...]
    decisions: tuple[int, ...]
    """For each seat, the version at which its pending decision arose."""
    undo_floors: tuple[int, ...]
    """For each seat, the version before which it has no free undo, as it has seen play that was later undone."""
    entries: list[Entry] = []
    version: int = 0
    """The number of entries."""
    head: str = NO_HASH
    """The hash of the last entry."""
    steps: list[Step] = []
    """Those that stand."""
    cancelled: VersionSet = msgspec.field(default_factory=VersionSet)
    history: GameHistory = msgspec.field(default_factory=GameHistory)
    undos: "array[int]" = msgspec.field(default_factory=_no_versions)
    """The version of each `MovesUndone` that no later one reaches back over, in rising order."""
    time_outs: "array[int]" = msgspec.field(default_factory=_no_versions)
    """The version of each `SeatTimedOut` that stands, in rising order."""
    endings: "array[int]" = msgspec.field(default_factory=_no_versions)
    """The version of each finish, abort and set result that stands, in rising order."""
    end_reasons: dict[int, MatchEndReason] = {}
    """From the version of each ending, undone ones too, to its cause."""
    rulings: int = 0
    """How many times a referee has paused, resumed, added time, rolled back, aborted or set the result."""
    referees: tuple[str, ...] = ()
    """Beside the admin. Only a tournament changes those of the terms."""
    calls: dict[int, int] = {}
    """From a seat to the time of its open call for a referee, oldest first."""
    calls_made: dict[int, int] = {}
    """From a seat to how often it has called."""
    movers: frozenset[int] = frozenset()
    """The seats whose player has made a move, even one that was undone."""
    kept: dict[int, str] = {}
    """From a seat to the invited player who has yet to answer. It is empty once the match is over."""
    declined: tuple[str, ...] = ()
    """The players who have declined their invitations."""
    status: Status = Status.OPEN
    started: bool = False
    to_act: tuple[int, ...] = ()
    resigned: dict[int, int] = {}
    taken_over: dict[int, int] = {}
    """Like `resigned`, from a seat to the version at which it happened."""
    timed_out: dict[int, int] = {}
    """From a seat to the version of its first time-out that stands."""
    undone_resignations: dict[int, int] = {}
    """From a seat to the version of its last resignation that was undone."""
    clocks: Clocks = ()
    credited_until: int = 0
    paused: bool = False
    takeback: TakebackRequested | None = None
    accepted: frozenset[int] = frozenset()
    clocks_when_asked: Clocks = ()
    """What the clocks read when the last takeback was requested."""
    result: Result | None = None
    """In English, as a record has it. `stored_result` has it as the log does."""
    exposed: bool = False
    released: bool = False
    revealed: frozenset[int] = frozenset()
    """The seats that have revealed their entropy. `seats` then holds it."""
    reveal_by: int | None = None
    """When the time to reveal ends. It is set when the last seat of a fair deal is taken, and an outage moves it."""

    def copy(self) -> "MatchState":
        twin = msgspec.structs.replace(self)
        twin.entries = self.entries.copy()
        twin.steps = self.steps.copy()
        twin.cancelled = self.cancelled.copy()
        twin.history = self.history.copy()
        twin.end_reasons = self.end_reasons.copy()
        twin.undos = self.undos[:]
        twin.time_outs = self.time_outs[:]
        twin.endings = self.endings[:]
        return twin

    @property
    def over(self) -> bool:
        return self.status in _OVER

    @property
    def called_off(self) -> bool:
        """It was aborted before its start."""
        return self.over and not self.started

    @property
    def stored_result(self) -> StoredResult | None:
        ending = self.entries[self.endings[-1] - 1].event if self.endings else None
        return ending.result if isinstance(ending, MatchFinished) else None

    @property
    def end_reason(self) -> MatchEndReason | None:
        """The cause of the newest ending that stands, so a referee's correction replaces the one before it."""
        return self.end_reasons[self.endings[-1]] if self.endings else None

    @property
    def embargoed(self) -> bool:
        return self.terms.shared_deal and not self.released

    @property
    def opened(self) -> bool:
        """Every secret, the seed too, is open to whoever may see the match."""
        return self.status in _OVER and not self.embargoed

    @property
    def rated(self) -> bool:
        return self.unrated_reason is None

    @property
    def unrated_reason(self) -> MatchUnratedReason | None:
        return self.why_unrated(finished=self.status is Status.FINISHED)

    def why_unrated(self, *, finished: bool) -> MatchUnratedReason | None:
        """With `finished`, for a result that is given to the match as it stands."""
        if reason := unrated_by_terms(self.terms):
            return reason
        for occupant in self.seats:
            if occupant and occupant.bot:
                return MatchUnratedReason.BOT
        if self.exposed:
            return MatchUnratedReason.REOPENED
        missed = self.deserted if self.terms.policy < 2 else self._has_absentee(finished=finished)
        return MatchUnratedReason.NEVER_MOVED if missed else None

    def _has_absentee(self, *, finished: bool) -> bool:
        """A player never moved, and ran out of time. At a tournament's table, never moving is enough.

        Elsewhere, one who resigns at once has chosen to lose, and must not escape a bad deal for free.
        """
        if finished and self.terms.tournament:
            return len(self.movers) < self.terms.seats
        return not self.out_of_time <= self.movers

    @property
    def deserted(self) -> bool:
        """Every seat ran out of time, and no player ever moved."""
        return bool(self.clocks) and not self.movers and len(self.out_of_time) == self.terms.seats

    @property
    def out_of_time(self) -> set[int]:
        """Seats whose time-out stands, and those that were overdue when another's forfeit ended the game first."""
        seats = set(self.timed_out)
        if self.steps and not self.to_act:
            last = self.steps[-1]
            ended = self.entries[last.first - 1].at
            overdue = (seat for seat, clock in enumerate(last.clocks) if clock.deadline and clock.deadline <= ended)
            seats.update(seat for seat in overdue if not self.bot_at(seat))
        return seats

    @property
    def players(self) -> tuple[str | None, ...]:
        return tuple([seat.player if seat else None for seat in self.seats])

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that are to act, or before the start of a fair deal those that are to reveal."""
        return self.to_act if self.status is Status.ACTIVE and not self.paused else self.yet_to_reveal

    @property
    def yet_to_reveal(self) -> tuple[int, ...]:
        """The seats that a full table with a fair deal is waiting for."""
        if self.reveal_by is None or self.status is not Status.OPEN:
            return ()
        return tuple(each.seat for each in self.seats if each and not each.bot and each.seat not in self.revealed)

    @property
    def reveal_deadline(self) -> int | None:
        return self.reveal_by if self.yet_to_reveal else None

    @property
    def revealing_since(self) -> int | None:
        """When the time to reveal began, leaving outages out. None unless it is running."""
        deadline = self.reveal_deadline
        return None if deadline is None else deadline - 1000 * self.terms.reveal_seconds

    @property
    def due(self) -> int | None:
        """When the server must next act by itself: for a bot, a deadline or a release."""
        times = [self.terms.release_at if self.embargoed else None, self.reveal_deadline]
        for seat in self.waiting_for:
            if self.bot_at(seat):
                times.append(self.entries[-1].at)
            elif self.clocks:
                times.append(self.clocks[seat].deadline)
        return min([time for time in times if time is not None], default=None)

    def seat_of(self, player: str | None) -> int | None:
        for occupant in self.seats:
            if occupant and occupant.player == player and not occupant.bot:
                return occupant.seat
        return None

    def seat_kept_for(self, player: str | None) -> int | None:
        return next((seat for seat, invited in self.kept.items() if invited == player), None)

    def left_reason(self, seat: int) -> SeatLeftReason | None:
        if seat in self.resigned:
            return why_resigned(self.entries, self.entries[self.resigned[seat] - 1])
        return SeatLeftReason.TAKEN_OVER if seat in self.taken_over else None

    def has_moved(self, seat: int) -> bool:
        """By the player's own hand, even if the move was undone."""
        return seat in self.movers

    def undone_from(self, version: int) -> int:
        """The first version that the `MovesUndone` at this version cancels."""
        undone = self.entries[version - 1].event
        assert isinstance(undone, MovesUndone)
        return undone.versions[0]

    def bot_at(self, seat: int) -> Bot | None:
        occupant = self.seats[seat]
        return Bot.STRONG if seat in self.taken_over else occupant.bot if occupant else None

    def deadline(self, seat: int) -> int | None:
        running = self.clocks and seat in self.waiting_for and not self.bot_at(seat)
        return self.clocks[seat].deadline if running else None

    def decision(self, seat: int) -> str | None:
        return f"d{self.decisions[seat]}" if self.started and seat in self.waiting_for else None

    def is_referee(self, player: str | None) -> bool:
        return player == ADMIN or player in self.referees

    def chance(self) -> Chance:
        entropy = () if self.terms.shared_deal else [seat.entropy for seat in self.seats if seat]
        return Chance(self.secret.seed, entropy, self.secret.script)
