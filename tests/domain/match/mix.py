"""Random play with every kind of undo, ruling and time-out thrown in."""

from contextlib import suppress

from domain.match import moves, referee, undo
from domain.refusal import Refusal
from tests.domain.match.table import REFEREE


def act_at_random(table):
    """One try at anything. Many are refused, as they should be."""
    match, random = table.match, table.random
    seat = random.randrange(match.terms.seats)
    back = max(0, match.version - random.choice([1, 2, 3, 5, 8, 30]))
    table.wait(random.choice([0, 1, 3]))
    (act,) = random.choices([_move, _undo, _take_back, _roll_back, _resign, _pause, _time_out], [60, 25, 4, 4, 1, 1, 2])
    with suppress(Refusal):
        act(table, seat, back)


def _move(table, seat, back):
    match = table.match
    if match.paused:
        table.do(REFEREE, referee.resume, "Go on")
    elif match.over:
        _roll_back(table, seat, back)
    elif match.bot_at(mover := table.random.choice(match.waiting_for)):
        table.do(None, moves.play, mover, table.random.choice(table.legal(mover)))
    else:
        table.play(mover)


def _undo(table, seat, back):
    table.undo(seat)


def _take_back(table, seat, back):
    table.do(f"p{seat}", undo.request_takeback, table.random.choice([back, None]), "A slip")
    for other in undo.yet_to_accept(table.match):
        table.do(f"p{other}", undo.answer_takeback, table.random.random() < 0.9)


def _roll_back(table, seat, back):
    table.do(REFEREE, referee.roll_back, back, "A dispute")


def _resign(table, seat, back):
    table.resign(seat)


def _pause(table, seat, back):
    table.do(REFEREE, referee.pause, "Lunch")


def _time_out(table, seat, back):
    table.now = max(table.now, table.match.deadline(seat) or 0)
    table.do(None, moves.time_out_overdue)
