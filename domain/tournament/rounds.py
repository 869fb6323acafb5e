"""A tournament's course: its start, each round's seating, no-shows and the end."""

from domain import keys
from domain.language import _
from domain.match.state import MatchState
from domain.match.terms import Status
from domain.refusal import forbidden, invalid, wrong_status
from domain.tournament import deals, designs, events
from domain.tournament.events import TournamentEvent
from domain.tournament.field import next_field as next_field
from domain.tournament.field import past_the_plan
from domain.tournament.guards import entrant, recorded_actor, require_not_over, require_official, require_organiser
from domain.tournament.seating import Field, Seating
from domain.tournament.state import Round, TournamentState
from domain.tournament.terms import Format


def start(state: TournamentState, actor: str, entropy: str | None = None) -> list[TournamentEvent]:
    """A second start is refused, unless it repeats the entropy of the first."""
    require_organiser(state, actor)
    entropy = _usable_entropy(state, entropy)
    if entropy is not None and entropy == state.entropy:
        return []
    require_not_over(state)
    terms, count = state.terms, present_count(state)
    if state.status is Status.ACTIVE and entropy is not None:
        raise wrong_status(
            _("The tournament has already started, so its entropy cannot be set or changed."),
            key="tournament-entropy-fixed",
        )
    if state.status is Status.ACTIVE:
        raise wrong_status(_("The tournament has already started."), key="tournament-started")
    if count < terms.least_seats:
        if terms.check_in:
            sentence = _("The tournament needs at least {least} checked-in players to start, and has {count}.")
        else:
            sentence = _("The tournament needs at least {least} players to start, and has {count}.")
        raise wrong_status(sentence.format(least=terms.least_seats, count=count), key="too-few-entrants")
    return [events.TournamentStarted(_plan(state), entropy, state.not_checked_in)]


def present_count(state: TournamentState) -> int:
    return state.active_count - len(state.not_checked_in)


def _usable_entropy(state: TournamentState, text: str | None) -> str | None:
    if text is not None and state.seed is None:
        raise wrong_status(
            _("This tournament was created with no commitment to a seed, so it cannot take entropy."),
            key="tournament-takes-no-entropy",
        )
    return deals.read_entropy(text)


def _plan(state: TournamentState) -> int | None:
    terms = state.terms
    if terms.format is Format.ROUND_ROBIN and not terms.rounds:
        return designs.round_robin_length(present_count(state), terms.table_size, terms.least_seats)
    return terms.rounds


def start_on_time(state: TournamentState, now: int) -> list[TournamentEvent]:
    if state.status is not Status.OPEN or state.terms.starts_at is None or now < state.terms.starts_at:
        return []
    if present_count(state) < state.terms.least_seats:
        return [events.TournamentAborted(keys.TOO_FEW_ENTERED)]
    return start(state, state.terms.organiser)


def abort(state: TournamentState, actor: str, reason: str) -> list[TournamentEvent]:
    require_organiser(state, actor)
    require_not_over(state)
    if state.playing_with(actor):
        raise forbidden(
            _("Your own table is still playing, so until it ends only the admin can abort the tournament."),
            key="own-table",
        )
    return [events.TournamentAborted(reason)]


def between_rounds(state: TournamentState) -> bool:
    return state.status is Status.ACTIVE and not state.current and not state.proposal


def propose(state: TournamentState, field: Field | None, seating: Seating | None) -> list[TournamentEvent]:
    """Seating takes a while. It is dropped if another node was first, or if the field has changed meanwhile."""
    if not between_rounds(state) or field != next_field(state):
        return []
    if seating is None:
        return [events.TournamentFinished()]
    number = len(state.rounds) + 1
    last_table = state.terms.format is Format.KNOCKOUT and len(seating.tables) == 1 and not seating.byes
    planned = None if state.rounds else _plan(state)
    seated = events.RoundSeated(number, seating, last_table or past_the_plan(state), planned)
    return [seated] if state.terms.manual_rounds else [seated, events.RoundStarted(number)]


def _proposal(state: TournamentState, actor: str) -> Round:
    require_organiser(state, actor)
    require_not_over(state)
    if not state.terms.manual_rounds:
        raise wrong_status(
            _("Rounds start by themselves here: the tournament was created without `manualRounds`."),
            key="rounds-not-manual",
        )
    if state.status is Status.OPEN:
        raise wrong_status(_("Start the tournament first. That seats round 1."), key="tournament-not-started")
    if not state.proposal:
        raise wrong_status(
            _("No round is waiting to start: round {number} is still being played.").format(number=len(state.rounds)),
            key="round-still-playing",
        )
    return state.proposal


def swap(state: TournamentState, actor: str, one: str, other: str) -> list[TournamentEvent]:
    proposal = _proposal(state, actor)
    if one == other or not {one, other} <= proposal.seating.players:
        raise invalid(
            _("Name two different players who have a seat or a bye in round {number}.").format(number=proposal.number),
            key="bad-swap",
        )
    return [events.SeatsSwapped(one, other)]


def start_round(state: TournamentState, actor: str, number: int, entropy: str | None = None) -> list[TournamentEvent]:
    """It names the round, so that a second click cannot start the one after."""
    require_organiser(state, actor)
    entropy = _usable_entropy(state, entropy)
    if 1 <= number <= len(state.rounds):
        if entropy not in (None, state.rounds[number - 1].entropy):
            raise wrong_status(
                _("Round {number} has already started, so its entropy cannot be set or changed.").format(number=number),
                key="round-entropy-fixed",
            )
        return []
    if number != (waiting := _proposal(state, actor).number):
        raise wrong_status(
            _("The next round is {next}, not {number}.").format(next=waiting, number=number), key="not-next-round"
        )
    return [events.RoundStarted(number, entropy)]


def open_tables(state: TournamentState, number: int) -> list[TournamentEvent]:
    return [] if state.rounds[number - 1].opened else [events.TablesOpened(number)]


def end_round(state: TournamentState, number: int) -> list[TournamentEvent]:
    return [] if state.rounds[number - 1].ended else [events.RoundEnded(number)]


def close_tables(state: TournamentState) -> list[TournamentEvent]:
    return [events.TablesClosed(len(state.rounds))] if deals.has_tables_to_close(state) else []


def mark_no_show(state: TournamentState, actor: str, player: str, match: MatchState | None) -> list[TournamentEvent]:
    """`match` is the player's table in the latest round."""
    require_official(state, actor)
    require_not_over(state)
    entrant(state, player)
    table = state.rounds[-1].table_of(player) if state.rounds else None
    if table is None or match is None or match.terms.id != state.match_id(len(state.rounds), table):
        raise wrong_status(_("That player has no table in the latest round."), key="no-table")
    # Also once the table is over, since a no-show gives up their place to those behind.
    if player != actor and actor in match.players:
        raise forbidden(
            _("That player is at your own table, so only a referee can mark them a no-show."), key="own-table"
        )
    if player in state.rounds[-1].absent:
        raise wrong_status(_("That player is already marked absent."), key="already-absent")
    if state.entrants[player].bot or match.has_moved(match.players.index(player)):
        raise wrong_status(
            _("That player has made a move, so is no no-show. Withdraw or disqualify them instead."),
            key="player-has-moved",
        )
    return [events.NoShowMarked(player, recorded_actor(state, actor))]
