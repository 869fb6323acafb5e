"""Whatever happens on an honest server, all that it signs about a match is one story."""

import msgspec
import pytest

from domain.match.record import Record
from domain.match.signed import Receipt
from domain.signature import read_signed
from services.ambient import SYSTEM_CLOCK
from tests.api.cli.commands import succeeds
from tests.backends import eventually
from tests.domain.match.forger import verdict_of
from tests.services.fair_deals.calls import create, entropy_of, full_table, hashed, join, reveal


def keys_of(player):
    """The current one first."""
    return [key["kid"] for key in player.get("/.well-known/jwks.json")["keys"]]


def test_undos_rulings_and_a_new_name_are_one_story(server):
    aki, ben, admin = server.player(), server.player(), server.admin
    replies = [create(aki)]
    id = replies[0]["id"]
    path = f"/v1/matches/{id}"
    replies += [join(ben, id), reveal(aki, id), reveal(ben, id)]
    started = replies[-1]["version"]

    replies.append(aki.play(id, aki.legal(id)[0]))
    aki.post(f"{path}/undo")
    aki.post(f"{path}/preview", move="pass")
    replies += [aki.play(id, "pass"), aki.post(f"{path}/resign")]
    records = [aki.get(f"{path}/record", signed=True)]
    admin.post(f"{path}/rollback", toVersion=started, reason="A slip")
    replies.append(ben.post(f"{path}/resign"))
    records.append(aki.get(f"{path}/record", signed=True))
    ben.post("/v1/me/name", name="Benoît")
    replies.append(admin.post(f"{path}/result", standings=[{"seat": n, "rank": 1} for n in (0, 1)], reason="A tie"))
    replies += [aki.match(id, at=version) for version in range(1, replies[-1]["version"])]

    receipts = [reply["signedReceipt"] for reply in replies if reply["signedReceipt"]]
    earlier = [msgspec.convert(record, Record) for record in records]
    assert len(receipts) > 12 and earlier[0].result != earlier[1].result
    assert not verdict_of(aki.get(f"{path}/record", signed=True), *receipts, *earlier, keys=keys_of(aki)).skipped


@pytest.mark.long
def test_a_view_that_was_shown_before_a_rotation_is_signed_by_the_new_key_after_it(start_node):
    node = start_node(clock=SYSTEM_CLOCK)
    (ended, (aki, _)), (waiting, _) = node.match(), full_table(node)
    aki.post(f"/v1/matches/{ended}/resign")

    def signers():
        return {read_signed(aki.match(id)["signedReceipt"], Receipt).key for id in (ended, waiting)}

    (old,) = signers()
    succeeds("rotate-key", "--database", node.database)

    new = eventually(lambda: (current := keys_of(aki)[0]) != old and current)
    assert signers() == {new}


def test_a_join_and_a_reveal_that_are_sent_again_to_another_node_count_once(nodes):
    aki, ben = nodes[0].player(), nodes[0].player()
    path = f"/v1/matches/{create(aki)['id']}"

    for action, body in (("join", {"entropyHash": hashed(entropy_of(ben))}), ("reveal", {"entropy": entropy_of(ben)})):
        first, again = (ben.on(node).post(f"{path}/{action}", key=action, **body) for node in nodes)
        assert first == again and first["signedReceipt"]
    assert again["version"] == 4
