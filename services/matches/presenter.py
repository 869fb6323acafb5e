"""Gives each caller their own view of a match and of its events, and shares one among all who see the same."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from domain.language import current_language, in_language
from domain.match import undo
from domain.match.chain import Entry
from domain.match.earlier import Viewed
from domain.match.events import MatchRefereesNamed, PlayerJoined
from domain.match.payloads import payload
from domain.match.sight import Sight, notation, shown, sight_of
from domain.match.state import MatchState
from services.ambient import iso
from services.matches.game_guard import GameGuard
from services.matches.shapes import LogLine, Match, MatchEvent
from services.matches.views import Cast, Views
from services.players.names import Names, Player
from services.recent import Recent
from services.signing.signer import Signer

Item = TypeVar("Item")

_CACHED_MATCHES = 2000
_EVENTS_ON_THE_LOOP = 250


class Presenter:
    def __init__(self, guard: GameGuard, names: Names, signer: Signer) -> None:
        self._signer = signer
        self._guard = guard
        self._names = names
        self._newest: Recent[str, Views] = Recent(_CACHED_MATCHES)

    async def match(self, match: MatchState, player: str | None) -> Match:
        """The match as this player, or a spectator, may see it."""
        return await self.match_in(match, sight_of(match, player))

    async def match_in(self, match: MatchState, sight: Sight) -> Match:
        """All with the same sight and language get the very same object of the newest version, and share its frames."""
        views = self._newest.use(match.terms.id)
        if views is None or not views.are_of(match) or views.cast.erasures != self._names.erasures:
            views = await self._views_of(match, views)
        language = current_language()
        shared = views.by_sight.get((sight, language))
        view: Match = shared or self._guard.call(match, in_language, language, views.build, match, sight)
        return view

    async def match_with_presence(self, match: MatchState, sight: Sight, connected: frozenset[str]) -> Match:
        """Like `match_in`, with `Seat.connected` filled in from the ids of those who are connected."""
        view = await self.match_in(match, sight)
        views, language = self._newest.use(match.terms.id), current_language()
        shared = views.with_presence if views and views.by_sight.get((sight, language)) is view else {}
        if (sight, language, connected) not in shared:
            seats = (
                replace(seat, connected=occupant.player in connected) if occupant and not occupant.bot else seat
                for seat, occupant in zip(view.seats, match.seats, strict=True)
            )
            shared[sight, language, connected] = replace(view, seats=tuple(seats))
        return shared[sight, language, connected]

    async def signed_match(self, match: MatchState, player: str | None) -> Match:
        """Like `match`, as the reply to a command that earns a signed receipt. The match's events must be stored."""
        view = await self.match(match, player)
        return view if view.signed_receipt else replace(view, signed_receipt=self._signer.receipt(match))

    async def events(self, match: MatchState, entries: Sequence[Entry], sight: Sight) -> tuple[MatchEvent, ...]:
        return await self._each(partial(_event, viewed={}), match, entries, sight)

    async def lines(self, match: MatchState, entries: Sequence[Entry], sight: Sight) -> tuple[LogLine, ...]:
        """The events as sentences."""
        return await self._each(_line, match, entries, sight)

    async def _views_of(self, match: MatchState, held: Views | None) -> Views:
        """`held` are the newest views that this node has, which are of another version or have older names."""
        erasures = self._names.erasures
        if held and held.cast.is_of(match) and held.cast.erasures == erasures:
            cast = held.cast
        else:
            players = await self._names.of((*match.players, *match.referees, *match.terms.invited))
            held = self._newest.use(match.terms.id)
            if held and held.are_of(match) and held.cast.players == players:
                held.cast.erasures = erasures
                return held
            cast = Cast(match, players, erasures)
        views = Views(match, cast, self._signer)
        if held is None or held.version <= match.version:
            self._newest.keep(match.terms.id, views)
        return views

    async def _each(
        self,
        show: Callable[[MatchState, Entry, Sight, Mapping[str, Player]], Item],
        match: MatchState,
        entries: Sequence[Entry],
        sight: Sight,
    ) -> tuple[Item, ...]:
        players = await self._names.shown(named_in(match, entries))
        items = (show(match, entry, sight, players) for entry in entries)
        language = current_language()
        if len(entries) > _EVENTS_ON_THE_LOOP:
            return await self._guard.call_in_thread(match, in_language, language, tuple, items, events=len(entries))
        return self._guard.call(match, in_language, language, tuple, items)


def named_in(match: MatchState, entries: Iterable[Entry]) -> set[str | None]:
    ids = set(match.players)
    for entry in entries:
        ids.add(entry.actor)
        if isinstance(entry.event, PlayerJoined):
            ids.add(entry.event.player)
        elif isinstance(entry.event, MatchRefereesNamed):
            ids.update(entry.event.referees)
    return ids


def _event(match: MatchState, entry: Entry, sight: Sight, players: Mapping[str, Player], viewed: Viewed) -> MatchEvent:
    seen = shown(match, entry, sight, lambda id: players[id].name)
    data = None if seen.data is None else msgspec.to_builtins(seen.data, order="deterministic")
    return MatchEvent(
        version=entry.version,
        type=entry.event.topic,
        seat=seen.seat,
        data=data,
        move=notation(entry, sight),
        text=seen.text,
        at=iso(entry.at),
        payload=payload(match, entry, sight, seen.data, viewed),
    )


def _line(match: MatchState, entry: Entry, sight: Sight, players: Mapping[str, Player]) -> LogLine:
    return LogLine(
        version=entry.version,
        at=iso(entry.at),
        actor=players[entry.actor] if entry.actor else None,
        text=shown(match, entry, sight, lambda id: players[id].name).text,
        undone=entry.version in match.cancelled,
        goes_back_to=undo.version_before(match, entry),
    )
