"""Plays a chosen move by clicking on the table, and checks that the server got that very move."""

from tests.api.web.next_station_hands import click_next_station
from tests.api.web.yokohama_hands import click_yokohama
from tests.harness import YOKOHAMA


def named(notation):
    """A `choose` that picks this move."""
    return lambda legal: next(move for move in legal if move["notation"] == notation)


def click_move(visitor, player, id, choose):
    """`choose` picks one of the legal moves. Returns it."""
    match = player.match(id)
    legal = match["you"]["legalMoves"]
    move = choose(legal)
    visitor.reaches(match["version"])
    with visitor.page.expect_response("**/moves") as answered:
        (click_yokohama if match["game"] == YOKOHAMA else click_next_station)(visitor, move, legal)
    assert answered.value.request.post_data_json == {"move": move["notation"], "decision": match["you"]["decision"]}
    assert answered.value.ok
    return move


def click_on(seats, id, choose):
    """`seats` pairs visitors with their players. Plays to the end, and returns the moves played."""
    played = []
    while (match := seats[0][1].match(id))["status"] == "ACTIVE":
        seat = next(seat["index"] for seat in match["seats"] if seat["toAct"])
        played.append(click_move(*seats[seat], id, choose))
    return played
