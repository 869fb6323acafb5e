"""The soak's audit finds each kind of damage that is planted in a real log."""

from dataclasses import replace

import pytest

from bench.soak.audit import Findings, audit, read_log
from bench.soak.ledger import UNDO, Acknowledged
from tests.backends import sql
from tests.harness import Server


@pytest.fixture(scope="module")
def node(postgres):
    node = Server(postgres.new_database())
    yield node
    node.close()


@pytest.fixture
def played(node):
    """A match in which one seat passes, undoes that, and passes again. Gives its id and the acknowledgements."""
    id, (player, _) = node.match()
    version, acknowledged = player.match(id)["version"], []
    for move in ("pass", UNDO, "pass"):
        reply = player.post(f"/v1/matches/{id}/undo") if move == UNDO else player.play(id, move)
        acknowledged.append(Acknowledged(id, player.id, move, version, ((reply["version"], reply["receipt"]),)))
        version = reply["version"]
    return id, acknowledged


def audited(node, id, acknowledged):
    return audit(acknowledged, {id: read_log(node.database)[id]})


def test_a_move_that_was_undone_is_still_in_the_log(node, played):
    assert audited(node, *played) == Findings()


def test_a_deleted_move_is_missing_though_an_equal_one_was_undone(node, played):
    id, acknowledged = played
    last = acknowledged[-1]
    delete = "DELETE FROM stored_events WHERE originator_id = %s AND originator_version > %s"
    sql(node.database, delete, f"match:{id}", last.after)

    assert audited(node, id, acknowledged) == Findings(missing=[last])


def test_a_second_copy_of_a_move_is_surplus(node, played):
    id, acknowledged = played

    assert audited(node, id, acknowledged[:-1]) == Findings(surplus=[(id, acknowledged[-1].after + 1)])


def test_one_event_does_not_stand_for_two_acknowledgements(node, played):
    id, acknowledged = played

    assert audited(node, id, [*acknowledged, acknowledged[0]]) == Findings(missing=[acknowledged[0]])


def test_a_receipt_for_another_history_is_wrong(node, played):
    id, (first, *rest) = played
    other = replace(first, receipts=((first.after + 1, "0" * 64),))

    assert audited(node, id, [other, *rest]) == Findings(wrong_receipts=[other])
