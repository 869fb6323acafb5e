"""The players of a round robin whose games are annulled, since they play under half of them."""

from collections import Counter
from collections.abc import Sequence

from domain.tournament import designs
from domain.tournament.seating import Seating
from domain.tournament.state import TournamentState
from domain.tournament.terms import Format


def circle(state: TournamentState) -> tuple[str, ...]:
    """Everyone who has had a seat or a bye in a round robin: by the round that first gave them one, then by seed."""
    if state.terms.format is not Format.ROUND_ROBIN:
        return ()
    seated = [round.seating.players for round in state.rounds]
    return tuple(dict.fromkeys(player for players in seated for player in state.entrants if player in players))


def annuls_games(state: TournamentState) -> bool:
    return state.terms.policy >= 2 and state.terms.format is Format.ROUND_ROBIN


def leavers(state: TournamentState, past: Sequence[Seating]) -> frozenset[str]:
    """Those who miss more games than they play. `past` has each opened round as it was played.

    One who is in will play every round to come, and one who is out will miss them all. A bye is neither.
    """
    played = Counter(player for seating in past for table in seating.tables for player in table)
    byes = {(player, number) for number, seating in enumerate(past, 1) for player in seating.byes}
    bye_counts = Counter(player for player, _ in byes)
    places, planned = circle(state), state.planned_rounds or 0
    found = set()
    for place, player in enumerate(places):
        rounds = range(state.entrants[player].first_round, planned + 1)
        rests = designs.rests(len(places), place, rounds) if state.terms.table_size == 2 else []
        # A bye that the schedule holds for them is no game, even if they are not there to take it.
        untaken = [number for number in rests if (player, number) not in byes and not _sat(past, number, player)]
        games = len(rounds) - bye_counts[player] - len(untaken)
        to_come = len([number for number in rounds if number > len(past) and number not in untaken])
        within_reach = played[player] + (to_come if state.is_active(player) else 0)
        if 2 * within_reach < games:
            found.add(player)
    return frozenset(found)


def _sat(past: Sequence[Seating], number: int, player: str) -> bool:
    return number <= len(past) and any(player in table for table in past[number - 1].tables)
