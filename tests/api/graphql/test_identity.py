"""Outside what is deprecated, one type and one id name one object. test_clients.py tries the real caches."""

import pytest
from graphql import GraphQLObjectType, build_client_schema, build_schema, get_introspection_query, get_named_type

from tests.api.documents import ask, follow, schema
from tests.harness import TOKYO, YOKOHAMA, play_on, refusal

# Before you add a type: its id must be unique on the server, and it must be the same object wherever it appears.
WITH_AN_IDENTITY = """ChatMessage FoundPlayer Game Match MatchSummary NewPlayer Player PlayerAccount PlayerProfile
RecoveredPlayer RedeemedInvite SignedInPlayer Token Tournament TournamentSummary Webhook"""
# Before you add a field: it must give the live match, as the caller sees it.
GIVING_THE_LIVE_MATCH = """MatchInvitation.match MatchPayload.match Query.match RematchOffer.match Subscription.match
Subscription.myTurn"""


def current_fields(graphql_schema):
    for kind in graphql_schema.type_map.values():
        if isinstance(kind, GraphQLObjectType):
            yield from ((kind.name, name, each) for name, each in kind.fields.items() if not each.deprecation_reason)


def types_with_an_id(graphql_schema):
    return sorted(kind for kind, name, _ in current_fields(graphql_schema) if name in ("id", "_id"))


def as_snapshot(match):
    return {"matchId" if name == "id" else name: value for name, value in match.items()}


def test_only_types_with_an_identity_have_an_id():
    assert types_with_an_id(schema()) == WITH_AN_IDENTITY.split()


def test_each_deprecated_id_has_a_key_beside_it():
    kinds = [each for each in schema().type_map.values() if isinstance(each, GraphQLObjectType) and "id" in each.fields]
    pieces = [each for each in kinds if each.fields["id"].deprecation_reason]
    assert pieces and [each.name for each in pieces if "key" not in each.fields] == []


def test_only_the_live_match_has_the_type_match():
    giving = (
        f"{kind}.{name}" for kind, name, each in current_fields(schema()) if get_named_type(each.type).name == "Match"
    )
    assert sorted(giving) == GIVING_THE_LIVE_MATCH.split()
    for root in (schema().query_type, schema().subscription_type):
        arguments = root.fields["match"].args
        assert [name for name in arguments if not arguments[name].deprecation_reason] == ["id", "inviteCode"]


@pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])
def test_a_snapshot_is_what_the_deprecated_arguments_give(sqlite_server, game):
    id, players = sqlite_server.match(game, private=True)
    past = play_on(id, players, moves=4)["version"]
    code = play_on(id, players, moves=4)["inviteCode"]
    path, stranger = f"/v1/matches/{id}/snapshot", sqlite_server.player()
    assert refusal(stranger.get, path).code == "NOT_FOUND"
    assert refusal(players[0].get, path, seat=1).code == refusal(players[0].match, id, seat=1).code
    assert refusal(players[0].get, path, secrets=True).code == refusal(players[0].match, id, secrets=True).code
    assert players[0].get(path) == as_snapshot(players[0].match(id))
    players[1].post(f"/v1/matches/{id}/resign")

    for reader, sight in [
        (players[0], {}),
        (players[0], {"seat": 1}),
        (stranger, {"secrets": True, "inviteCode": code}),
    ]:
        expected = as_snapshot(reader.match(id, at=past, **sight))
        assert reader.get(path, version=past, **sight) == expected
        assert ask(reader, "query", "matchAt", id=id, version=past, **sight) == expected


def test_an_inspection_has_a_snapshot(sqlite_server):
    id, _ = sqlite_server.match(YOKOHAMA)
    inspection = sqlite_server.admin.post(f"/v1/matches/{id}/inspect", reason="A dispute")
    assert inspection["snapshot"] == as_snapshot(inspection["match"])


def test_presence_comes_apart_from_the_match_and_only_when_it_changes(sqlite_server):
    id, (aki, ben) = sqlite_server.match(TOKYO)
    with sqlite_server.anonymous.socket() as socket:
        follow(socket, "presence", matchId=id)
        assert socket.next() == {"matchId": id, "connectedSeats": []}
        aki.play(id, "pass")

        with ben.stream(f"/v1/matches/{id}/presence/watch") as messages:
            next(messages)
            assert socket.next()["connectedSeats"] == [1]
            assert aki.get(f"/v1/matches/{id}/presence") == {"matchId": id, "connectedSeats": [1]}


@pytest.mark.parametrize("asks_for_deprecated", [False, True])
def test_introspection_keeps_a_deprecated_argument_for_a_client_that_predates_it(sqlite_server, asks_for_deprecated):
    reply = sqlite_server.anonymous.graphql(get_introspection_query(input_value_deprecation=asks_for_deprecated))
    at = build_client_schema(reply["data"]).query_type.fields["match"].args["at"]
    assert bool(at.deprecation_reason) == asks_for_deprecated


def test_an_outside_games_pieces_get_keys_and_keep_their_names(start_server):
    server = start_server(games="tests.api.graphql.dotted_sticks:DottedSticks")
    id, (aki, _) = server.match("dotted-sticks")
    view = "view { ... on DottedView { sticks { __typename id key } tune { id key pieceKey } } }"

    reply = aki.graphql(f"query ($id: ID!) {{ node(id: $id) {{ ... on Match {{ {view} }} }} }}", id=id)

    assert types_with_an_id(build_schema(server.http.get("/schema.graphql").text)) == WITH_AN_IDENTITY.split()
    assert reply["data"]["node"]["view"]["sticks"][2] == {"__typename": "Node", "id": "s2", "key": "s2"}
    assert reply["data"]["node"]["view"]["tune"] == {"id": 7, "key": "C minor", "pieceKey": 7}
