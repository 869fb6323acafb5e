"""What a reader of a sound archive must still judge: its commitment, its entropy, its rulings and its podium."""

from collections.abc import Iterator, Mapping, Sequence

from domain.archive.files import Standing
from domain.match import events as match_events
from domain.match.chain import Entry
from domain.tournament import events
from domain.tournament.deals import entropy_up_to
from domain.tournament.events import TournamentEvent
from domain.tournament.state import EntrantStatus, TournamentState

_PODIUM_RANKS = 3
_MOST_ON_THE_PODIUM = 10


def _who(player: str, names: Mapping[str, str]) -> str:
    return f"{names[player]!r} ({player})" if player in names else player


def deals(state: TournamentState) -> Iterator[str]:
    if state.terms.commitment is None:
        yield "the tournament is from before commitments, so nothing shows how its tables' seeds were chosen"
        return
    yield f"commitment: {state.terms.commitment}. Compare it with the one that was published before the start"
    given = [("the start", state.entropy), *((f"round {round.number}", round.entropy) for round in state.rounds)]
    yield from (f"public entropy for {when}: {text!r}" for when, text in given if text is not None)
    if all(text is None for _, text in given):
        yield "public entropy: none was given, so the host could have chosen the seed for its deals"
    elif not entropy_up_to(state, 1):
        first = next(round.number for round in state.rounds if round.entropy is not None)
        yield f"public entropy: none came before round {first}, so the host could have chosen the earlier deals"


def log_ruling(number: int, event: TournamentEvent, names: Mapping[str, str]) -> str:
    """`number` is that of the round that had last started."""
    when = f"in or after round {number}" if number else "before round 1"
    match event:
        case events.PlayerDisqualified():
            return f"ruling {when}: {_who(event.player, names)} was disqualified: {event.reason!r}"
        case events.NoShowMarked():
            by = f" by {_who(event.by, names)}" if event.by else ""
            return f"ruling in round {number}: {_who(event.player, names)} was marked as a no-show{by}"
        case events.PlayerWithdrew(barred=True):
            return f"withdrawal {when}: the server withdrew {_who(event.player, names)}, whose account could not play"
        case events.PlayerWithdrew(by=str(actor)):
            return f"withdrawal {when}: {_who(event.player, names)} was withdrawn by {_who(actor, names)}"
        case events.TournamentEdited():
            return "the settings were changed before the start"
        case events.RefereesNamed():
            return f"referees named {when}: {', '.join(event.players) or 'none'}"
        case events.PlayerWithdrew():
            return f"withdrawal {when}: {_who(event.player, names)} left or was withdrawn"
        case events.SeatsSwapped():
            return f"ruling before round {number + 1}: {_who(event.one, names)} and {_who(event.other, names)} swapped"
    assert isinstance(event, events.TournamentAborted)
    return f"ruling {when}: the tournament was aborted: {event.reason!r}"


def table_rulings(table: str, entries: Sequence[Entry]) -> Iterator[str]:
    for entry in entries:
        match entry.event:
            case match_events.MatchPaused(reason=reason):
                did = "paused it"
            case match_events.MatchResumed(reason=reason):
                did = "resumed it"
            case match_events.MatchTimeAdded(reason=reason, seconds=seconds, seat=seat):
                did = f"added {seconds} s for {'every seat' if seat is None else f'seat {seat}'}"
            case match_events.MatchAborted(reason=reason):
                did = "aborted it"
            case match_events.MatchResultSet(reason=str(reason)):
                did = "set its result"
            case match_events.MovesUndone(reason=str(reason), versions=(first, *_)):
                did = f"rolled it back to event {first - 1}"
            case _:
                continue
        yield f"ruling in {table}, event {entry.version}: {entry.actor or 'the server'} {did}: {reason!r}"


def podium(state: TournamentState, standings: Sequence[Standing]) -> Iterator[str]:
    """Nothing if no result sets anyone apart, as when the first round was aborted."""
    if not any(round.opened for round in state.rounds) or all(each.rank == 1 and not each.points for each in standings):
        return
    top = [each for each in standings if each.rank <= _PODIUM_RANKS and each.status is not EntrantStatus.DISQUALIFIED]
    for each in top[:_MOST_ON_THE_PODIUM]:
        yield f"place {each.rank}: {each.name!r} ({each.player}), points: {each.points:g}"
    if len(top) > _MOST_ON_THE_PODIUM:
        yield f"place {top[-1].rank} is shared by more players: {len(top) - _MOST_ON_THE_PODIUM}"
