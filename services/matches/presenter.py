"""Builds what one caller sees of a match, from permitted fields only."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec

from domain.match import undo
from domain.match.chain import Entry
from domain.match.events import PlayerJoined
from domain.match.sight import Sight, notation, shown, sight_of, veiled
from domain.match.state import MatchState
from domain.match.terms import clock_rule
from services.ambient import iso
from services.matches.shapes import ForkOrigin, LogLine, Match, MatchEvent, Seat, Takeback, You
from services.matches.table import invite_code
from services.players.names import Names, Player


class Presenter:
    def __init__(self, names: Names) -> None:
        self._names = names

    async def match(self, match: MatchState, player: str | None) -> Match:
        return await self.match_in(match, sight_of(match, player))

    async def match_in(self, match: MatchState, sight: Sight) -> Match:
        """All who have the same sight of the same version get the very same object, and so share its frames."""
        if match.memo.get("erasures") != (erasures := self._names.erasures):
            players = await self._names.of((*match.players, *match.terms.referees))
            if match.memo.get("players") != players:
                match.memo = {"players": players}
            match.memo["erasures"] = erasures
        seen: Match | None = match.memo.get(sight)
        if seen is None:
            seen = match.memo[sight] = _match(match, sight, match.memo["players"])
        return seen

    async def events(self, match: MatchState, entries: Sequence[Entry], sight: Sight) -> tuple[MatchEvent, ...]:
        players = await self._names.of(named_in(match, entries))
        return tuple(_event(match, entry, sight, players) for entry in entries)

    async def lines(self, match: MatchState, entries: Sequence[Entry], sight: Sight) -> list[LogLine]:
        players = await self._names.of(named_in(match, entries))
        return [
            LogLine(
                entry.version,
                iso(entry.at),
                players[entry.actor] if entry.actor else None,
                shown(match, entry, sight, lambda id: players[id].name).text,
                entry.version in match.cancelled,
            )
            for entry in entries
        ]


def named_in(match: MatchState, entries: Iterable[Entry]) -> set[str | None]:
    ids = set(match.players)
    for entry in entries:
        ids.add(entry.actor)
        if isinstance(entry.event, PlayerJoined):
            ids.add(entry.event.player)
    return ids


def _event(match: MatchState, entry: Entry, sight: Sight, players: Mapping[str, Player]) -> MatchEvent:
    seen = shown(match, entry, sight, lambda id: players[id].name)
    data = None if seen.data is None else msgspec.to_builtins(seen.data, order="deterministic")
    return MatchEvent(
        entry.version, entry.event.topic, seen.seat, data, notation(entry, sight), seen.text, iso(entry.at)
    )


def _seats(match: MatchState, scored: bool, players: Mapping[str, Player]) -> tuple[Seat, ...]:
    scores = match.game.scores(match.play) if scored else None
    waiting_for, seats = match.waiting_for, []
    for index, occupant in enumerate(match.seats):
        deadline = match.deadline(index)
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
            )
        )
    return tuple(seats)


def _you(match: MatchState, seat: int) -> You:
    decision = None if seat in match.taken_over else match.decision(seat)
    legal = tuple(match.game.legal_moves(match.play, seat)) if decision else ()
    return You(seat, decision, legal, undo.can_undo(match, seat))


def _common(match: MatchState, shows: bool, players: Mapping[str, Player]) -> Match:
    """The part that is the same for every viewer."""
    terms, asked = match.terms, match.takeback
    return Match(
        id=terms.id,
        game=terms.game,
        status=match.status,
        version=match.version,
        seats=_seats(match, shows, players),
        you=None,
        view=None,
        result=match.result if shows else match.result and veiled(match.result),
        options=terms.options,
        scripted=terms.scripted,
        rated=match.rated,
        exposed=match.exposed,
        private=terms.private,
        invite_code=invite_code(match) if terms.private else None,
        paused=match.paused,
        takebacks=terms.takebacks,
        takeback=Takeback(asked.seat, asked.to_version, asked.reason, undo.yet_to_accept(match)) if asked else None,
        referees=tuple(players[id] for id in terms.referees),
        clock=clock_rule(terms.clock),
        rules_version=match.rules_version,
        tournament_id=terms.tournament,
        forked_from=ForkOrigin(terms.fork.match, terms.fork.version) if terms.fork else None,
        created_at=iso(match.entries[0].at),
        commitment=terms.commitment,
        seed=None,
        receipt=match.head if match.over else None,
    )


def _match(match: MatchState, sight: Sight, players: Mapping[str, Player]) -> Match:
    shows, seat = match.started and not sight.blind, sight.viewer.seat
    common: Match | None = match.memo.get(shows)
    if common is None:
        common = match.memo[shows] = _common(match, shows, players)
    return msgspec.structs.replace(
        common,
        you=None if seat is None else _you(match, seat),
        view=match.game.view(match.play, sight.viewer) if shows else None,
        seed=match.secret.seed if sight.opened else None,
    )
