"""Checks that a result is whole, and treats resignations as the protocol promises."""

from collections.abc import Sequence
from typing import Any

from domain import results
from domain.game import Game, Result
from services.authoring.checks.faults import Broken


def check_result(game: Game[Any], result: Result, seats: int, resigned: Sequence[int]) -> None:
    """`resigned` lists the seats that resigned, in the order in which they did."""
    try:
        results.check_result(result, seats, strict=True)
    except results.BadResult as error:
        raise Broken("result", str(error)) from None
    for standing in result.standings:
        for line in standing.breakdown:
            if not isinstance(game.score_line_name(line.name), str):
                raise Broken("result", f"`score_line_name` gives no text for the line {line.name!r}.")
    if game.cooperative:
        return
    rank_of = {standing.seat: standing.rank for standing in result.standings}
    for index, seat in enumerate(resigned):
        for other in sorted(rank_of.keys() - resigned[: index + 1]):
            if rank_of[seat] <= rank_of[other]:
                raise Broken("resign", f"Seat {seat} resigned, so it must rank below seat {other}, which played on.")
