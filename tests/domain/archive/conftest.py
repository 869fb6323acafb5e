"""Real archives, with the key that signed them."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.in_process import Node
from tests.services.tournaments.event import Event


def _three_rounds(node, **plan):
    event = Event(node, 4, start=False, rounds=3, manualRounds=True, **plan)
    event.do("start", entropy="Dice: 4 6")
    for number in (1, 2, 3):
        event.do("rounds", number=number)
        event.finish_round()
    event.rule(event.tables(3)[1][0], 2, 1)
    event.do("disqualify", playerId=event.tables(1)[0][1][1].id, reason="Marked cards")
    return event


def _walkover(node):
    event = Event(node, 2, rounds=1)
    event.tables()[0][1][1].post(f"{event.path}/withdraw")
    return event


@pytest.fixture(scope="package")
def made(tmp_path_factory):
    """`plain` and `duplicate` have three rounds of two tables, a late correction and a late disqualification.

    `walkover` has one table, whose second player withdrew.
    """
    with closing(Node(tmp_path_factory.mktemp("archives") / "kifu.db")) as node:
        events = {"plain": _three_rounds(node), "duplicate": _three_rounds(node, duplicate=True)}
        events["walkover"] = _walkover(node)
        archives = {name: node.anonymous.send("GET", f"{each.path}/archive").content for name, each in events.items()}
        return SimpleNamespace(key=node.services.signer.key, **archives)
