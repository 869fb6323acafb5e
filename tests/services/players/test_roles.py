"""Every operation as every role, over REST and over GraphQL."""

import json
import re
from functools import cache

import pytest
from graphql import build_schema, get_named_type, is_leaf_type

from api.operation import Kind
from api.operations import OPERATIONS
from tests.harness import TOKYO
from tests.services.players.scene import Scene

ROLES = ["spectator", "stranger", "rival", "player", "referee", "admin", "reader", "delegate", "misplaced"]
MARKS = {
    None: "+",
    "UNAUTHENTICATED": "U",
    "FORBIDDEN": "F",
    "NOT_FOUND": "N",
    "ALREADY_JOINED": "J",
    "UNDO_NOT_ALLOWED": "X",
    "INVALID_INPUT": "I",
}

# One mark for each role, in the order above. The last three are the player's limited tokens.
ANYONE = "++++++ +++"
OWN_READING = "U+++++ +FF"
OWN_WRITING = "U+++++ FFF"
SEATS = "UF++FF F+F"
REFEREES = "UFFF++ FFF"
THE_ADMIN = "UFFFF+ FFF"

WHY = {"reason": "A test"}
GAME = {"game": TOKYO}
PLAN = {"name": "Club night", "format": "SWISS", "rounds": 1, "tableSize": 2, **GAME}
TIE = [{"seat": 0, "rank": 1}, {"seat": 1, "rank": 1}]

TABLE = {
    "games": (ANYONE, lambda s: {}),
    "time": (ANYONE, lambda s: {}),
    "createPlayer": ("++++++ F++", lambda s: {"name": "Chie"}),
    "me": ("U+++++ +++", lambda s: {}),
    "player": (ANYONE, lambda s: {"id": s.player.id}),
    "tokens": (OWN_READING, lambda s: {}),
    "createToken": (OWN_WRITING, lambda s: {}),
    "rotateToken": ("U++++I FFF", lambda s: {}),
    "revokeToken": ("UNN+NN FFF", lambda s: {"tokenId": s.spare_token}),
    "createTicket": ("U+++++ +++", lambda s: {}),
    "eraseName": ("UFF+F+ FFF", lambda s: {"playerId": s.player.id}),
    "banPlayer": (THE_ADMIN, lambda s: {"playerId": s.rival.id, **WHY}),
    "unbanPlayer": (THE_ADMIN, lambda s: {"playerId": s.rival.id}),
    "feed": (THE_ADMIN, lambda s: {"first": 1}),
    "matches": (ANYONE, lambda s: {"first": 1}),
    "myMatches": (OWN_READING, lambda s: {}),
    "watchTurns": (OWN_READING, lambda s: {}),
    "createMatch": (OWN_WRITING, lambda s: {"seats": 2, **GAME}),
    "joinMatch": ("U+JJFF FJF", lambda s: {"matchId": s.open}),
    "addBot": ("UF++++ F+F", lambda s: {"matchId": s.open, "bot": "RANDOM"}),
    "leaveMatch": (SEATS, lambda s: {"matchId": s.open}),
    "play": (SEATS, lambda s: {"matchId": s.started, "move": "pass"}),
    "preview": ("UF++FF ++F", lambda s: {"matchId": s.started, "move": "pass"}),
    "resign": (SEATS, lambda s: {"matchId": s.started}),
    "match": (ANYONE, lambda s: {"id": s.started}),
    "watchMatch": (ANYONE, lambda s: {"id": s.started}),
    "streamEvents": (ANYONE, lambda s: {"id": s.started}),
    "events": (ANYONE, lambda s: {"matchId": s.started}),
    "log": (ANYONE, lambda s: {"matchId": s.started}),
    "looks": (ANYONE, lambda s: {"matchId": s.started}),
    "record": (ANYONE, lambda s: {"matchId": s.finished}),
    "forkMatch": (OWN_WRITING, lambda s: {"matchId": s.finished, "at": s.player.match(s.finished)["version"] - 2}),
    "undo": ("UFX+FF F+F", lambda s: {"matchId": s.moved}),
    "requestTakeback": (SEATS, lambda s: {"matchId": s.moved, "toVersion": s.start_version}),
    "answerTakeback": (SEATS, lambda s: {"matchId": s.asked, "accept": False}),
    "inspectMatch": (REFEREES, lambda s: {"matchId": s.started, **WHY}),
    "rollBack": (REFEREES, lambda s: {"matchId": s.moved, "toVersion": s.start_version, **WHY}),
    "pauseMatch": (REFEREES, lambda s: {"matchId": s.started, **WHY}),
    "resumeMatch": (REFEREES, lambda s: {"matchId": s.paused, **WHY}),
    "abortMatch": (REFEREES, lambda s: {"matchId": s.started, **WHY}),
    "setResult": (REFEREES, lambda s: {"matchId": s.started, "standings": TIE, **WHY}),
    "leaderboard": (ANYONE, lambda s: GAME),
    "ratings": (ANYONE, lambda s: {"playerId": s.player.id}),
    "ratingHistory": (ANYONE, lambda s: {"playerId": s.player.id, **GAME}),
    "challenge": (ANYONE, lambda s: GAME),
    "challengeLeaderboard": (ANYONE, lambda s: GAME),
    "attemptChallenge": ("U++++F FFF", lambda s: GAME),
    "tournaments": (ANYONE, lambda s: {"first": 1}),
    "myTournaments": (OWN_READING, lambda s: {}),
    "createTournament": (OWN_WRITING, lambda s: PLAN),
    "tournament": (ANYONE, lambda s: {"id": s.signing_up}),
    "watchTournament": (ANYONE, lambda s: {"id": s.signing_up}),
    "standingsCsv": (ANYONE, lambda s: {"tournamentId": s.seated}),
    "pairingsCsv": (ANYONE, lambda s: {"tournamentId": s.seated}),
    "joinTournament": ("U+JJ+F FFF", lambda s: {"tournamentId": s.signing_up}),
    "withdrawFromTournament": ("UFF+++ FFF", lambda s: {"tournamentId": s.signing_up, "playerId": s.player.id}),
    "redeemInvite": ("++++++ F++", lambda s: {"code": s.invite["code"]}),
    "startTournament": (REFEREES, lambda s: {"tournamentId": s.signing_up}),
    "startRound": (REFEREES, lambda s: {"tournamentId": s.seated, "number": 1}),
    "swapSeats": (REFEREES, lambda s: {"tournamentId": s.seated, "playerIds": [s.player.id, s.rival.id]}),
    "markNoShow": (REFEREES, lambda s: {"tournamentId": s.under_way, "playerId": s.rival.id}),
    "disqualify": (REFEREES, lambda s: {"tournamentId": s.seated, "playerId": s.rival.id, **WHY}),
    "abortTournament": (REFEREES, lambda s: {"tournamentId": s.signing_up, **WHY}),
    "enterBots": (REFEREES, lambda s: {"tournamentId": s.signing_up}),
    "admitPlayers": (REFEREES, lambda s: {"tournamentId": s.signing_up, "playerIds": [s.stranger.id]}),
    "invitePlayers": (REFEREES, lambda s: {"tournamentId": s.signing_up, "names": ["Dai"]}),
    "invites": (REFEREES, lambda s: {"tournamentId": s.signing_up}),
    "reissueInvite": (REFEREES, lambda s: {"tournamentId": s.signing_up, "playerId": s.invite["player"]["id"]}),
    "webhooks": (OWN_READING, lambda s: {}),
    "createWebhook": (OWN_WRITING, lambda s: {"url": s.hook_url}),
    "deleteWebhook": ("UNN+NN FFF", lambda s: {"webhookId": s.webhook}),
}


def over_rest(client, operation, sent):
    """The code of the refusal, or None."""
    path, rest = operation.path.format(**sent), {k: v for k, v in sent.items() if f"{{{k}}}" not in operation.path}
    request = {"params" if operation.method == "GET" else "json": rest}
    with client.server.http.stream(operation.method, path, headers=client.headers, **request) as reply:
        if reply.is_success and operation.kind is Kind.SUBSCRIPTION:
            return None
        body = reply.read()
        return None if reply.is_success else json.loads(body)["code"]


@cache
def schema_of(server):
    return build_schema(server.http.get("/schema.graphql").text)


def over_graphql(client, operation, sent):
    kind = operation.kind.value
    field = getattr(schema_of(client.server), f"{kind}_type").fields[operation.name]
    declared = ", ".join(f"${name}: {field.args[name].type}" for name in sent).join("()") if sent else ""
    passed = ", ".join(f"{name}: ${name}" for name in sent).join("()") if sent else ""
    selected = "{ refusal { code } }" if operation.kind is Kind.MUTATION else "{ __typename }"
    if is_leaf_type(get_named_type(field.type)):
        selected = ""
    document = f"{kind} {declared} {{ it: {operation.name}{passed} {selected} }}"
    if operation.kind is Kind.SUBSCRIPTION:
        with client.socket() as socket:
            socket.subscribe(document, **sent)
            if not sent:
                # With no turn waiting there is no result, but a refusal would come before this answer.
                socket.subscribe("{ __typename }")
            message = socket.message()
        return message["payload"][0]["extensions"]["code"] if message["type"] == "error" else None
    reply = client.graphql(document, **sent)
    if "errors" in reply:
        return reply["errors"][0]["extensions"]["code"]
    if reply["data"]["it"] is None:
        return reply["extensions"]["absent"][0]["code"]
    return (reply["data"]["it"].get("refusal") or {}).get("code") if operation.kind is Kind.MUTATION else None


def test_every_route_and_field_has_a_row(hosted):
    schema, paths = schema_of(hosted), hosted.anonymous.get("/openapi.json")["paths"]
    routes = {each["operationId"] for path in paths if path.startswith("/v1/") for each in paths[path].values()}
    fields = [
        name for root in (schema.query_type, schema.mutation_type, schema.subscription_type) for name in root.fields
    ]

    assert set(TABLE) == {operation.id for operation in OPERATIONS} == routes
    assert sorted(fields) == sorted(operation.name for operation in OPERATIONS)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.id)
def test_each_role(hosted, operation):
    wanted, arguments = TABLE[operation.id]
    scene, found = Scene(hosted), {}
    for role in ROLES:
        for call in (over_rest, over_graphql):
            sent = arguments(scene)
            code = call(getattr(scene, role), operation, sent)
            found[role, call.__name__] = MARKS.get(code, code)
            if code is None and operation.kind is Kind.MUTATION:
                scene = Scene(hosted)

    marks = dict(zip(ROLES, wanted.replace(" ", ""), strict=True))
    assert found == {(role, api): marks[role] for role, api in found}


def test_a_private_match_does_not_exist_for_a_stranger(hosted):
    stranger, about_a_match = hosted.player(), [each for each in OPERATIONS if re.match(r"/v1/matches/\{", each.path)]
    found = {}
    for operation in about_a_match:
        sent = TABLE[operation.id][1](Scene(hosted, private=True))
        found[operation.id] = [call(stranger, operation, sent) for call in (over_rest, over_graphql)]

    assert len(found) > 20 and found == {id: ["NOT_FOUND"] * 2 for id in found}
