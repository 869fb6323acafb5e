"""A daily challenge says a day ahead what its seed will be."""

from hashlib import sha256

from tests.backends import eventually
from tests.formats.outside_verifier import check_receipt
from tests.harness import LONDON, TOKYO

DAY = 24 * 3600
PATH = f"/v1/games/{TOKYO}/challenge"


def test_an_attempt_has_the_seed_that_was_committed_to_the_day_before(start_node):
    node = start_node()
    eve = node.anonymous.get(PATH)
    node.clock.advance(DAY)
    aki = node.player()

    today, attempt = aki.get(PATH), aki.post(PATH)

    assert eve["nextCommitment"] == today["commitment"] == attempt["commitment"] != eve["commitment"]
    assert today["commitment"] != aki.get(f"/v1/games/{LONDON}/challenge")["commitment"]
    aki.post(f"/v1/matches/{attempt['id']}/resign")
    assert aki.get(PATH)["seed"] is None and node.admin.get(PATH)["seed"] is None
    node.clock.advance(DAY)
    past = node.anonymous.get(PATH, day=today["day"])
    assert sha256(bytes.fromhex(past["seed"])).hexdigest() == past["commitment"] == today["commitment"]
    assert past["nextCommitment"] == aki.get(PATH)["commitment"]
    # The node's sweep, which goes by the moved clock, releases the attempt a moment later.
    eventually(lambda: aki.match(attempt["id"])["seed"])
    record = aki.get(f"/v1/matches/{attempt['id']}/record")
    assert record["seed"] == past["seed"]
    assert check_receipt(record, attempt["signedReceipt"], aki.get("/.well-known/jwks.json")) == attempt["version"]
