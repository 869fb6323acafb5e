"""Plays a tournament in which players stay away, concede, leave and come back, at random."""

from contextlib import suppress

from domain.refusal import Refusal
from domain.tournament import entries, rounds
from tests.domain.tournament.club import HOST


def play_with_mishaps(club, idle=True, watch=lambda: None):
    """`watch` is called in the middle of each round and at its end. Without `idle`, no outcome has that field."""
    random = club.random
    while current := club.open_round():
        for table, players in enumerate(current.seating.tables):
            if table == 1:
                watch()
            fates = random.choices(["plays", "absent", "concedes", "resigns"], [14, 2, 2, 1], k=len(players))
            scores = [random.choice([-5, 0, 20, 50, 50, 70, 130]) for _ in players]
            merits = [(fate == "plays", fate == "resigns", score) for fate, score in zip(fates, scores, strict=True)]
            outcome = {
                "ranks": tuple(1 + sum(other > merit for other in merits) for merit in merits),
                "resigned": tuple(seat for seat, fate in enumerate(fates) if fate != "plays"),
            }
            if idle:
                outcome["idle"] = tuple(seat for seat, fate in enumerate(fates) if fate == "concedes")
            absent = tuple(player for player, fate in zip(players, fates, strict=True) if fate == "absent")
            club.score(table, *scores, absent=absent, **outcome)
        for player in list(club.state.entrants):
            if random.random() < (0.04 if club.state.is_active(player) else 0.4):
                _leave_or_return(club, player)
        club.do(rounds.end_round, current.number)
        watch()
    if random.random() < 0.2:
        club.do(entries.disqualify, HOST, "p1", "Found out")
    return club


def _leave_or_return(club, player):
    if club.state.is_active(player):
        club.withdraw(player)
    else:
        with suppress(Refusal):
            club.do(entries.join, player)
