"""What the schemas say of an idempotency key is what happens, also to a caller without a token."""

from graphql import build_schema

from tests.harness import TOKYO, refusal


def test_no_mutation_that_needs_no_token_promises_what_a_key_cannot_do(sqlite_server):
    paths = sqlite_server.anonymous.get("/openapi.json")["paths"]
    mutations = build_schema(sqlite_server.http.get("/schema.graphql").text).mutation_type.fields
    posts = [methods["post"] for methods in paths.values() if "post" in methods]
    open_to_all = [post for post in posts if {} in post["security"] and post["operationId"] in mutations]

    assert {"createPlayer", "redeemInvite"} <= {post["operationId"] for post in open_to_all}
    for post in open_to_all:
        (header,) = (each for each in post["parameters"] if each["name"] == "Idempotency-Key")
        assert "key is ignored" in header["description"]
        assert mutations[post["operationId"]].args["idempotencyKey"].description == header["description"]


def test_a_repeat_creates_another_player_only_without_a_token(sqlite_server):
    def players_after_a_repeat(client):
        return len({client.post("/v1/players", key="new player", name="Aki")["id"] for _ in range(2)})

    assert players_after_a_repeat(sqlite_server.anonymous) == 2
    assert players_after_a_repeat(sqlite_server.player()) == 1


def test_a_repeated_redemption_is_refused_even_with_a_token(sqlite_server):
    aki = sqlite_server.player()
    id = aki.post("/v1/tournaments", name="Open", game=TOKYO, format="SWISS", rounds=1, tableSize=2)["id"]
    (invite,) = aki.post(f"/v1/tournaments/{id}/invites", names=["Ben"])["invites"]
    aki.post("/v1/invites/redeem", key="redeem", code=invite["code"])

    assert refusal(aki.post, "/v1/invites/redeem", key="redeem", code=invite["code"]).status < 500
