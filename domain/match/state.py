"""A match as its events leave it."""

import copy
from typing import Any

import msgspec

from domain.chance import Chance
from domain.game import Game, Result
from domain.match.chain import NO_HASH, Entry
from domain.match.clock import Clocks
from domain.match.events import PlayerJoined, SeatTimedOut, TakebackRequested
from domain.match.terms import ADMIN, Bot, Secret, Status, Terms


class Step(msgspec.Struct, frozen=True, gc=False):
    """A move or a resignation with all that it caused. Undo cancels whole steps."""

    first: int
    last: int
    reveals: bool
    clocks: Clocks
    """As they stood before it."""


class MatchState(msgspec.Struct):
    """Only a fold changes one, and only its own copy. Everyone else treats it as frozen."""

    game: Game[Any]
    terms: Terms
    secret: Secret
    components: bytes
    initial: Any
    play: Any
    """The game's own state."""
    anchor: tuple[int, Any]
    """A recent version with its `play`, so that a free undo need not fold from the start."""
    rules_version: int
    seats: tuple[PlayerJoined | None, ...]
    decisions: tuple[int, ...]
    """For each seat, the version at which its pending decision arose."""
    undo_floors: tuple[int, ...]
    """For each seat, the version before which it has no free undo, as it has seen play that was later undone."""
    entries: list[Entry] = []
    steps: list[Step] = []
    """Those that stand."""
    cancelled: set[int] = set()
    status: Status = Status.OPEN
    started: bool = False
    to_act: tuple[int, ...] = ()
    resigned: dict[int, int] = {}
    taken_over: dict[int, int] = {}
    """Like `resigned`, from a seat to the version at which it happened."""
    clocks: Clocks = ()
    credited_until: int = 0
    paused: bool = False
    takeback: TakebackRequested | None = None
    accepted: frozenset[int] = frozenset()
    result: Result | None = None
    exposed: bool = False
    released: bool = False
    memo: dict[Any, Any] = {}
    """Views of this very version."""

    def copy(self) -> "MatchState":
        twin = copy.copy(self)
        twin.entries, twin.steps, twin.memo = self.entries.copy(), self.steps.copy(), {}
        return twin

    @property
    def version(self) -> int:
        return len(self.entries)

    @property
    def head(self) -> str:
        return self.entries[-1].hash if self.entries else NO_HASH

    @property
    def over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABORTED)

    @property
    def embargoed(self) -> bool:
        return self.terms.shared_deal and not self.released

    @property
    def opened(self) -> bool:
        """Every secret, the seed too, is open to whoever may see the match."""
        return self.over and not self.embargoed

    @property
    def rated(self) -> bool:
        terms = self.terms
        bots = any(seat and seat.bot for seat in self.seats)
        if terms.seats == 1 or terms.cooperative or terms.scripted or terms.fork:
            return False
        return not (bots or self.exposed or self.deserted)

    @property
    def deserted(self) -> bool:
        """Every seat ran out of time, and no player ever moved."""
        moves = (entry for entry in self.entries if entry.actor and entry.seat is not None)
        return bool(self.clocks) and not any(moves) and len(self.out_of_time) == self.terms.seats

    @property
    def out_of_time(self) -> set[int]:
        """Seats whose time-out stands, and those that were overdue when another's forfeit ended the game first."""
        standing = (entry.event for entry in self.entries if entry.version not in self.cancelled)
        seats = {event.seat for event in standing if isinstance(event, SeatTimedOut)}
        if self.steps and not self.to_act:
            last = self.steps[-1]
            ended = self.entries[last.first - 1].at
            overdue = (seat for seat, clock in enumerate(last.clocks) if clock.deadline and clock.deadline <= ended)
            seats.update(seat for seat in overdue if not self.bot_at(seat))
        return seats

    @property
    def players(self) -> tuple[str | None, ...]:
        return tuple(seat.player if seat else None for seat in self.seats)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return self.to_act if self.status is Status.ACTIVE and not self.paused else ()

    @property
    def due(self) -> int | None:
        """When the server must next act by itself: for a bot, a deadline or a release."""
        times = [self.terms.release_at if self.embargoed else None]
        times += [self.entries[-1].at if self.bot_at(seat) else self.deadline(seat) for seat in self.waiting_for]
        return min((time for time in times if time is not None), default=None)

    def seat_of(self, player: str | None) -> int | None:
        return next((seat.seat for seat in self.seats if seat and seat.player == player and not seat.bot), None)

    def has_moved(self, seat: int) -> bool:
        """By the player's own hand, even if the move was undone."""
        return any(entry.seat == seat and entry.actor for entry in self.entries)

    def bot_at(self, seat: int) -> Bot | None:
        occupant = self.seats[seat]
        return Bot.STRONG if seat in self.taken_over else occupant.bot if occupant else None

    def deadline(self, seat: int) -> int | None:
        running = self.clocks and seat in self.waiting_for and not self.bot_at(seat)
        return self.clocks[seat].deadline if running else None

    def decision(self, seat: int) -> str | None:
        return f"d{self.decisions[seat]}" if seat in self.waiting_for else None

    def is_referee(self, player: str | None) -> bool:
        return player == ADMIN or player in self.terms.referees

    def chance(self) -> Chance:
        entropy = () if self.terms.shared_deal else (seat.entropy for seat in self.seats if seat)
        return Chance(self.secret.seed, entropy, self.secret.script)
