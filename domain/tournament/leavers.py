"""The players of a round robin whose games are annulled, since they play under half of them."""

from collections import Counter
from collections.abc import Sequence

from domain.tournament import designs
from domain.tournament.seating import Seating
from domain.tournament.state import TournamentState
from domain.tournament.terms import Format


def circle(state: TournamentState) -> dict[str, int]:
    """Everyone who has had a seat or a bye in a round robin, with the first such round: by that round, then by seed."""
    firsts: dict[str, int] = {}
    for round in state.rounds if state.terms.format is Format.ROUND_ROBIN else ():
        new = round.seating.players - firsts.keys()
        firsts |= {player: round.number for player in state.entrants if player in new}
    return firsts


def annuls_games(state: TournamentState) -> bool:
    return state.terms.policy >= 2 and state.terms.format is Format.ROUND_ROBIN


def leavers(state: TournamentState, past: Sequence[Seating]) -> frozenset[str]:
    """Those who miss more games than they play. `past` has each opened round as it was played.

    One who is in will play every round to come, and one who is out will miss them all. A bye is neither.
    """
    played = Counter(player for seating in past for table in seating.tables for player in table)
    byes = Counter(player for seating in past for player in seating.byes)
    firsts, planned = circle(state), state.planned_rounds or 0
    found = set()
    for place, (player, first) in enumerate(firsts.items()):
        rounds = range(first, planned + 1)
        # The schedule's bye is no game, even for one who is not there to take it.
        rests = designs.rests(len(firsts), place, rounds) if state.terms.table_size == 2 else []
        rests_to_come = len([number for number in rests if number > len(past)])
        rests_missed = len(
            [number for number in rests if number <= len(past) and player not in past[number - 1].players]
        )
        games = len(rounds) - byes[player] - rests_missed - rests_to_come
        to_come = planned - len(past) - rests_to_come if state.is_active(player) else 0
        if 2 * (played[player] + to_come) < games:
            found.add(player)
    return frozenset(found)
