"""A match says which daily challenge it is an attempt at."""

from tests.backends import eventually
from tests.harness import TOKYO

PATH = f"/v1/games/{TOKYO}/challenge"


def test_only_an_attempt_that_the_day_outlasts_is_dropped(start_node):
    node = start_node()
    aki, ben = node.player(), node.player("Ben")
    today, early, late = aki.get(PATH), aki.post(PATH), ben.post(PATH)
    assert early["challenge"] == {"day": today["day"], "endsAt": today["endsAt"], "dropped": False}
    assert aki.post("/v1/matches", game=TOKYO, seats=1)["challenge"] is None
    aki.post(f"/v1/matches/{early['id']}/resign")

    node.clock.advance(24 * 3600)

    eventually(lambda: ben.match(late["id"])["challenge"]["dropped"] and aki.match(early["id"])["seed"])
    assert ben.post(f"/v1/matches/{late['id']}/resign")["challenge"]["dropped"]
    assert not aki.match(early["id"])["challenge"]["dropped"]
