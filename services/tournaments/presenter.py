"""Builds the Tournament that clients see, once for each version and language."""

from collections.abc import Mapping

from domain.language import current_language, in_language
from domain.match.terms import clock_rule
from domain.tournament import ending
from domain.tournament.bracket import rounds_to_come
from domain.tournament.deals import public_seed
from domain.tournament.state import TournamentState
from services.ambient import iso
from services.players.names import Names, Player
from services.tournaments.round_presenter import shown_round, shown_standings
from services.tournaments.shapes import Tournament, TournamentAnnouncement
from services.tournaments.store import TournamentStore


async def present(state: TournamentState, store: TournamentStore, names: Names) -> Tournament:
    players = await names.shown((state.terms.organiser, *state.named_referees, *state.entrants))
    language = current_language()
    return _remembered(state, players, language) or await store.work_on(_shown_once, state, players, language)


def _remembered(state: TournamentState, players: Mapping[str, Player], language: str) -> Tournament | None:
    named, shown = state.memo.get(("shown", language), (None, None))
    return shown if named == players else None


def _shown_once(state: TournamentState, players: Mapping[str, Player], language: str) -> Tournament:
    """Another caller may have built it while this one waited for a thread."""
    shown = _remembered(state, players, language)
    if shown is None:
        shown = in_language(language, _tournament, state, players)
        state.memo["shown", language] = (players, shown)
    return shown


def _tournament(state: TournamentState, players: Mapping[str, Player]) -> Tournament:
    terms = state.terms
    return Tournament(
        id=terms.id,
        name=terms.name,
        game=terms.game,
        format=terms.format,
        status=state.status,
        version=state.version,
        organiser=players[terms.organiser],
        table_size=terms.table_size,
        planned_rounds=state.planned_rounds or terms.rounds,
        final_table=terms.final_table,
        advance=terms.advance,
        points=tuple(terms.points[size] for size in sorted(terms.points)),
        bye_points=terms.bye_points,
        options=terms.options,
        clock=clock_rule(terms.clock),
        duplicate=terms.duplicate,
        private=terms.private,
        invite_only=terms.invite_only,
        late_joins=terms.late_joins,
        manual_rounds=terms.manual_rounds,
        max_players=terms.max_players,
        starts_at=None if terms.starts_at is None else iso(terms.starts_at),
        created_at=iso(state.created_at),
        abort_reason=ending.why_aborted(state),
        rounds=tuple(shown_round(state, round) for round in state.rounds if round.opened),
        next_round=shown_round(state, state.proposal) if state.proposal else None,
        standings=shown_standings(state, players),
        commitment=terms.commitment,
        entropy=state.entropy,
        seed=public_seed(state),
        referees=tuple(players[id] for id in state.named_referees),
        check_in=terms.check_in,
        checked_in=tuple(filter(state.is_present, state.entrants)) if terms.check_in else (),
        announcements=tuple(
            TournamentAnnouncement(each.number, each.text, iso(each.at)) for each in state.announcements
        ),
        end_reason=ending.end_reason(state),
        end_text=ending.end_text(state),
        rounds_to_come=rounds_to_come(state),
    )
