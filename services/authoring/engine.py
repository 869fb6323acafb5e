"""Plays a match in process, by the same rules as a server, with no store and no clock."""

import copy
import re
import secrets
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Generic, Self, TypeVar

import msgspec

from domain.canonical import digest, encode
from domain.game import SPECTATOR, Event, EventPayload, Game, LegalMove, Result, Shown, View, Viewer
from domain.language import ENGLISH, current_language, in_language, speaking
from domain.match import moves, referee, seating, undo
from domain.match.chain import Entry
from domain.match.creation import new_match
from domain.match.draft import Draft
from domain.match.earlier import Viewed
from domain.match.events import MatchEvent
from domain.match.fold import as_of, fold
from domain.match.payloads import payload
from domain.match.record import Record, RecordedEvent, RecordedMove, record_of
from domain.match.sight import Sight, named_moves, shown
from domain.match.terms import ADMIN
from domain.match.verify import opened, verify
from domain.refusal import Refusal, invalid, wrong_status

State = TypeVar("State")
T = TypeVar("T")


def require_game(game: object) -> None:
    if not isinstance(game, Game):
        raise TypeError(f"Pass an instance of a Game, not {game!r}. `load_game` gives the one with an id.")


class Match(Generic[State]):
    """A match that has started. A command changes it in place, or raises a Refusal and changes nothing.

    It always decides and folds in English. What it shows, and a refusal, is in the language that `speaking` has set.
    """

    def __init__(
        self,
        game: Game[State],
        seats: int | None = None,
        *,
        seed: int | str | None = None,
        options: Mapping[str, Any] | None = None,
        deal: Mapping[str, Any] | None = None,
        first_seat: int | None = None,
    ) -> None:
        """Seat the players and run the game's setup.

        `seats` is the game's fewest by default. `options` and `deal` are JSON, as a client would send them.
        `seed` is a number or 64 hexadecimal digits. The same seed and commands give the same record, byte for byte.
        """
        require_game(game)
        seats = game.min_seats if seats is None else seats
        if first_seat is not None and not 0 <= first_seat < seats:
            raise invalid(f"The match has seats 0 to {seats - 1}, so seat {first_seat} cannot start.")
        hex_seed = _hex_seed(seed)
        create = partial(
            new_match,
            game,
            id=f"local-{digest(hex_seed.encode())[:12]}",
            seats=seats,
            seed=hex_seed,
            options=options,
            deal=dict(deal or {}),
            first_seat=first_seat,
        )
        self._match = _in_english(create)
        self._names = {f"seat-{seat}": f"Seat {seat}" for seat in range(seats)}
        self._loaded: tuple[RecordedEvent, ...] = ()
        self._mid_move = False
        self._run("seat-0", seating.create)
        for player in self._names:
            self._run(player, seating.join, player)

    @classmethod
    def from_record(cls, game: Game[State], record: Record) -> Self:
        """The match at the end of a record. Raises Unsound if `kifu verify` would call the record unsound."""
        require_game(game)
        if record.game != game.id:
            raise invalid(f"The record is of the game {record.game!r}, not {game.id!r}.")
        loaded = cls.__new__(cls)
        with speaking(ENGLISH):
            verify(record, {game.id: game})
            loaded._match = fold(*opened(record, game))
        loaded._names = record.names
        loaded._loaded = record.events
        loaded._mid_move = False
        return loaded

    @property
    def game(self) -> Game[State]:
        return self._match.game

    @property
    def seats(self) -> int:
        return self._match.terms.seats

    @property
    def seed(self) -> str:
        return self._match.secret.seed

    @property
    def version(self) -> int:
        """The number of events so far, undone ones too."""
        return self._match.version

    @property
    def state(self) -> State:
        """The game's own state, with every secret. A fair bot reads `view` instead."""
        state: State = self._match.play
        return state

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may move now."""
        return self._match.waiting_for

    @property
    def over(self) -> bool:
        return self._match.over

    @property
    def result(self) -> Result | None:
        """None until the end, and for an aborted match."""
        return self._match.result

    @property
    def scores(self) -> tuple[int, ...]:
        return self.game.scores(self.state)

    @property
    def moves(self) -> tuple[RecordedMove, ...]:
        """The moves that stand, in order."""
        firsts = (self._match.entries[step.first - 1] for step in self._match.steps)
        return tuple(
            RecordedMove(version=entry.version, seat=entry.seat, move=entry.move)
            for entry in firsts
            if entry.seat is not None and entry.move is not None
        )

    def legal_moves(self, seat: int) -> tuple[LegalMove, ...]:
        """Every move open to the seat. Empty when it is not to act."""
        self._require_seat(seat)
        moves = self.game.legal_moves(self.state, seat) if seat in self.to_act else ()
        return named_moves(self._match, moves, self._name_of)

    def view(self, viewer: int | Viewer = SPECTATOR) -> View:
        """What a seat or another viewer sees during play. The end of the match opens no secret: ask as ALL_SEEING."""
        return self.game.view(self.state, self._viewer(viewer))

    def log(self, viewer: int | Viewer = SPECTATOR, *, after: int = 0) -> list[Shown]:
        """Each event after a version, as the viewer sees it during play. Undone events are included."""
        sight = Sight(self._viewer(viewer))
        entries = self._match.entries[after:]
        return [shown(self._match, entry, sight, self._name_of) for entry in entries]

    def payloads(self, viewer: int | Viewer = SPECTATOR, *, after: int = 0) -> list[EventPayload | None]:
        """For each event of `log`, the payload that a server would send. It is None where the data is secret."""
        sight = Sight(self._viewer(viewer))
        viewed: Viewed = {}
        seen = zip(self._match.entries[after:], self.log(viewer, after=after), strict=True)
        return [payload(self._match, entry, sight, each.data, viewed) for entry, each in seen]

    def events(self, *, after: int = 0) -> list[Event]:
        """The game's own events after a version, with every secret. Undone events are left out."""
        standing = (entry for entry in self._match.entries[after:] if entry.version not in self._match.cancelled)
        return [entry.event for entry in standing if not isinstance(entry.event, MatchEvent)]

    def preview(self, seat: int, move: str) -> View:
        """The seat's view after a move, up to the first event that would reveal anything. It changes nothing."""
        self._require_seat(seat)
        return self.game.view(moves.preview(self._match, seat, move), Viewer(seat))

    def play(self, seat: int, move: str) -> None:
        """Play a move, given as its notation."""
        self._run(self._player(seat), moves.play, seat, move)

    def resign(self, seat: int) -> None:
        self._run(self._player(seat), moves.resign, seat)

    def can_undo(self, seat: int) -> bool:
        self._require_seat(seat)
        return undo.can_undo(self._match, seat)

    def undo(self, seat: int) -> None:
        """Take back the seat's last move, where a server would let it do so without asking."""
        self._run(self._player(seat), undo.undo)

    def roll_back(self, version: int, reason: str = "Rolled back.") -> None:
        """Cancel the moves after a version, as a referee does. They stay in the log."""
        self._run(ADMIN, referee.roll_back, version, reason)

    def copy(self) -> Self:
        """An independent match in the same position. It has the same seed, so it meets the same cards."""
        # A command replaces the MatchState and never changes it, so the two can share one.
        return copy.copy(self)

    def at(self, version: int) -> Self:
        """A copy as the match was at a version. It can be played on, unless the version is in the middle of a move."""
        if not 1 <= version <= self.version:
            raise invalid(f"The match has versions 1 to {self.version}, not {version}.")
        past = self.copy()
        if version < self.version:
            past._match = in_language(ENGLISH, as_of, self._match, version)
            past._loaded = self._loaded[:version]
            past._mid_move = not past._match.started or _continues(self._match.entries[version])
        return past

    def record(self) -> bytes:
        """The record of a match that is over, as the JSON that `kifu verify` reads."""
        if not self.over:
            raise wrong_status("A match has a record only once it is over. Play on, or resign.")
        # Loaded events keep the data that was hashed, whatever today's event classes look like.
        events = [*self._loaded, *map(_recorded, self._match.entries[len(self._loaded) :])]
        return encode(in_language(ENGLISH, record_of, self._match, events, self._names))

    def _run(self, actor: str | None, command: Callable[..., None], *arguments: Any) -> None:
        if self._mid_move:
            raise wrong_status(f"Version {self.version} is in the middle of a move, or of the setup. Go to another.")

        def decide() -> Draft:
            def salt() -> str:
                return digest(f"{self.seed} salt {draft.match.version}".encode())[:32]

            draft = Draft(self._match, actor=actor, now=0, salt=salt)
            command(draft, *arguments)
            return draft

        self._match = _in_english(decide).match

    def _name_of(self, player: str) -> str:
        return self._names.get(player, player)

    def _require_seat(self, seat: int) -> None:
        if not isinstance(seat, int) or not 0 <= seat < self.seats:
            raise invalid(f"The match has seats 0 to {self.seats - 1}, not {seat!r}.")

    def _player(self, seat: int) -> str | None:
        """Who acts for a seat. The server, which is None, acts for a bot in a loaded match."""
        self._require_seat(seat)
        return None if self._match.bot_at(seat) else self._match.players[seat]

    def _viewer(self, viewer: int | Viewer) -> Viewer:
        if isinstance(viewer, Viewer):
            return viewer
        self._require_seat(viewer)
        return Viewer(viewer)


def _in_english(decide: Callable[[], T]) -> T:
    """Decide in English, as a server does. A refusal is decided again, only to word it in the current language."""
    if current_language() == ENGLISH:
        return decide()
    try:
        return in_language(ENGLISH, decide)
    except Refusal:
        decide()
        raise


def _hex_seed(seed: int | str | None) -> str:
    if seed is None:
        return secrets.token_hex(32)
    if isinstance(seed, int) and 0 <= seed < 2**256:
        return f"{seed:064x}"
    if isinstance(seed, str) and re.fullmatch("[0-9a-f]{64}", seed):
        return seed
    raise invalid("A seed is a whole number from 0 and below 2**256, or 64 hexadecimal digits in lower case.")


def _continues(entry: Entry) -> bool:
    """Whether the entry belongs to a move or a setup that an earlier entry began."""
    if entry.step:
        return entry.step != entry.version
    return not isinstance(entry.event, MatchEvent)


def _recorded(entry: Entry) -> RecordedEvent:
    return RecordedEvent(
        version=entry.version,
        type=entry.event.topic,
        at=entry.at,
        actor=entry.actor,
        step=entry.step,
        seat=entry.seat,
        move=entry.move,
        data=msgspec.json.decode(encode(entry.event)),
        salt=entry.salt,
        hash=entry.hash,
    )
