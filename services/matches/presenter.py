"""Builds what one caller sees of a match, from permitted fields only."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import msgspec
from cachetools import LRUCache
from msgspec.structs import replace

from domain.game import Result
from domain.language import current_language, in_language
from domain.match import calls, undo
from domain.match.chain import Entry
from domain.match.earlier import Viewed
from domain.match.events import MatchFinished, MatchRefereesNamed, PlayerJoined
from domain.match.payloads import payload
from domain.match.rating import unrated_text
from domain.match.result_lines import shown_result
from domain.match.sentences import end_sentence
from domain.match.sight import Sight, named_moves, notation, shown, sight_of, veiled
from domain.match.state import MatchState
from domain.match.terms import clock_rule
from services.ambient import iso
from services.matches.game_guard import GameGuard
from services.matches.quotas import rulings_within_limit
from services.matches.shapes import (
    ForkOrigin,
    LogLine,
    Match,
    MatchCall,
    MatchChallenge,
    MatchEvent,
    Seat,
    Takeback,
    You,
)
from services.matches.visibility import invite_code
from services.players.names import Names, Player, with_translated_names
from services.signing.signer import Signer

Item = TypeVar("Item")

_CACHED_MATCHES = 2000
_EVENTS_ON_THE_LOOP = 250


class _Views:
    """The views of one version of a match, each built when it is first needed."""

    def __init__(self, match: MatchState, players: Mapping[str, Player], erasures: int, signer: Signer) -> None:
        self._signer = signer
        self._key = signer.key.id if _everyone_gets_a_receipt(match) else None
        self.head = match.head
        self.version = match.version
        self.players = players
        self.erasures = erasures
        """`Names.erasures` when the players' names were last checked."""
        self.by_sight: dict[tuple[Sight, str], Match] = {}
        """By sight and language."""
        self.with_presence: dict[tuple[Sight, str, frozenset[str]], Match] = {}
        self._common: dict[tuple[bool, str], Match] = {}

    def are_of(self, match: MatchState) -> bool:
        """False for another version, and once the key that signs their receipt has been rotated out."""
        return self.head == match.head and (self._key is None or self._key == self._signer.key.id)

    def _with_receipts(self, view: Match, match: MatchState) -> Match:
        signer = self._signer
        return replace(view, signed_receipt=signer.receipt(match), table_receipt=signer.table_receipt(match))

    def _name(self, player: str) -> str:
        return with_translated_names({player: self.players[player]})[player].name

    def build(self, match: MatchState, sight: Sight) -> Match:
        shows, seat = match.started and not sight.blind, sight.viewer.seat
        language = current_language()
        if (shows, language) not in self._common:
            common = _common(match, shows, with_translated_names(self.players))
            self._common[shows, language] = self._with_receipts(common, match) if self._key else common
        view = self.by_sight[sight, language] = replace(
            self._common[shows, language],
            you=None if seat is None else _you(match, seat, self._name),
            view=match.game.view(match.play, sight.viewer) if shows else None,
            seed=match.secret.seed if sight.opened else None,
            rulings=rulings_within_limit(match) if sight.referee else (),
        )
        return view


class Presenter:
    def __init__(self, guard: GameGuard, names: Names, signer: Signer) -> None:
        self._signer = signer
        self._guard = guard
        self._names = names
        self._newest: LRUCache[str, _Views] = LRUCache(_CACHED_MATCHES)

    async def match(self, match: MatchState, player: str | None) -> Match:
        """The match as this player, or a spectator, may see it."""
        return await self.match_in(match, sight_of(match, player))

    async def match_in(self, match: MatchState, sight: Sight) -> Match:
        """All with the same sight and language get the very same object of the newest version, and share its frames."""
        views = self._newest.get(match.terms.id)
        if views is None or not views.are_of(match) or views.erasures != self._names.erasures:
            views = await self._views_of(match)
        language = current_language()
        if view := views.by_sight.get((sight, language)):
            return view
        return self._guard.call(match, lambda: in_language(language, views.build, match, sight))

    async def match_with_presence(self, match: MatchState, sight: Sight, connected: frozenset[str]) -> Match:
        """Like `match_in`, with `Seat.connected` filled in from the ids of those who are connected."""
        view = await self.match_in(match, sight)
        views, language = self._newest.get(match.terms.id), current_language()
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

    async def _views_of(self, match: MatchState) -> _Views:
        erasures = self._names.erasures
        players = await self._names.of((*match.players, *match.referees, *match.terms.invited))
        held = self._newest.get(match.terms.id)
        if held and held.are_of(match) and held.players == players:
            held.erasures = erasures
            return held
        views = _Views(match, players, erasures, self._signer)
        if held is None or held.version <= match.version:
            self._newest[match.terms.id] = views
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


def _seats(match: MatchState, scored: bool, players: Mapping[str, Player]) -> tuple[Seat, ...]:
    scores = match.game.scores(match.play) if scored else None
    waiting_for, seats = match.waiting_for, []
    for index, occupant in enumerate(match.seats):
        deadline = match.deadline(index)
        entropy_hash = occupant.entropy_hash or None if occupant else None
        seats.append(
            Seat(
                index=index,
                player=players[occupant.player] if occupant else None,
                to_act=index in waiting_for,
                bot=match.bot_at(index),
                resigned=index in match.resigned,
                score=scores[index] if scores else None,
                deadline=None if deadline is None else iso(deadline),
                seconds_left=match.clocks[index].left / 1000 if match.clocks else None,
                kept_for=players[match.kept[index]] if index in match.kept else None,
                left_reason=match.left_reason(index),
                entropy_hash=entropy_hash,
                revealed=index in match.revealed if entropy_hash else None,
            )
        )
    return tuple(seats)


def _you(match: MatchState, seat: int, name_of: Callable[[str], str]) -> You:
    decision = None if seat in match.taken_over else match.decision(seat)
    legal = named_moves(match, match.game.legal_moves(match.play, seat), name_of) if decision else ()
    return You(seat, decision, legal, undo.can_undo(match, seat), calls.can_call(match, seat))


def _result(match: MatchState, shows: bool) -> Result | None:
    ending = match.entries[match.endings[-1] - 1].event if match.result else None
    if not isinstance(ending, MatchFinished):
        return None
    result = shown_result(match.game, ending, keyed=True)
    return result if shows else veiled(result)


def _challenge(match: MatchState) -> MatchChallenge | None:
    day, ends_at = match.terms.challenge, match.terms.release_at
    if day is None or ends_at is None:
        return None
    dropped = match.entries[match.endings[0] - 1].at >= ends_at if match.endings else match.released
    return MatchChallenge(day, iso(ends_at), dropped)


def _everyone_gets_a_receipt(match: MatchState) -> bool:
    """Before anyone reveals, each needs a receipt that covers the hashes of those who joined later."""
    return match.over or (match.terms.fair_deal and not match.started)


def _common(match: MatchState, shows: bool, players: Mapping[str, Player]) -> Match:
    """The part that is the same for every viewer."""
    terms, asked, unrated = match.terms, match.takeback, match.unrated_reason
    return Match(
        id=terms.id,
        game=terms.game,
        status=match.status,
        version=match.version,
        seats=_seats(match, shows, players),
        you=None,
        view=None,
        result=_result(match, shows),
        options=terms.options,
        scripted=terms.scripted,
        rated=unrated is None,
        exposed=match.exposed,
        private=terms.private,
        invite_code=invite_code(match) if terms.private else None,
        paused=match.paused,
        takebacks=terms.takebacks,
        takeback=Takeback(asked.seat, asked.to_version, asked.reason, undo.yet_to_accept(match)) if asked else None,
        referees=tuple(players[id] for id in match.referees),
        clock=clock_rule(terms.clock),
        rules_version=match.rules_version,
        tournament_id=terms.tournament,
        forked_from=ForkOrigin(terms.fork.match, terms.fork.version) if terms.fork else None,
        created_at=iso(match.entries[0].at),
        commitment=terms.commitment,
        seed=None,
        receipt=match.head if match.over else None,
        declined=tuple(players[id] for id in match.declined),
        rematch_of=terms.rematch_of,
        quick=terms.quick,
        end_reason=match.end_reason,
        end_text=end_sentence(match, lambda id: players[id].name),
        fair_deal=terms.fair_deal,
        reveal_by=None if match.reveal_deadline is None else iso(match.reveal_deadline),
        reveal_seconds=terms.reveal_seconds or None,
        calls=tuple(MatchCall(seat, iso(at)) for seat, at in match.calls.items()),
        unrated_reason=unrated,
        unrated_text=unrated_text(unrated),
        challenge=_challenge(match),
    )
