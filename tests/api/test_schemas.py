"""The two schemas: up to date, described, true to the contract's names and to real replies."""

import json
import re
from copy import copy
from functools import cache
from typing import Annotated

import jsonschema_rs
import pytest
from graphql import get_named_type

from api.contract import graphql_text, openapi_text
from api.games import load_games
from api.operations import OPERATIONS
from api.rest.json_schemas import ref
from api.rest.openapi import openapi
from api.wire import encode
from domain.game import EventPayload
from domain.shape import Form, Shape, doc, union
from tests.api.documents import ask, schema
from tests.harness import LONDON, ROOT, TOKYO, YOKOHAMA, play_on, refusal

CONTRACT_ROUTES = """
GET /healthz, GET /readyz, GET /metrics, GET /openapi.json, POST /v1/players, GET /v1/games, POST /v1/matches,
POST /v1/matches/{}/join, GET /v1/matches/{}, POST /v1/matches/{}/moves, POST /v1/matches/{}/undo,
GET /v1/matches/{}/events, GET /v1/matches/{}/stream, GET /v1/matches/{}/record, POST /v1/tournaments,
POST /v1/tournaments/{}/join, POST /v1/tournaments/{}/withdraw, POST /v1/tournaments/{}/start, GET /v1/tournaments/{}"""
CONTRACT_FIELDS = [
    ("Query.games", {}, "[Game!]!"),
    ("Query.me", {}, "Player"),
    ("Query.match", {"id": "ID!", "at": "Int"}, "Match"),
    ("Query.tournament", {"id": "ID!"}, "Tournament"),
    (
        "Mutation.play",
        {"matchId": "ID!", "move": "String!", "decision": "String", "idempotencyKey": "String"},
        "MatchPayload!",
    ),
    ("MatchPayload.match", {}, "Match"),
    ("MatchPayload.refusal", {}, "Refusal"),
    ("Subscription.match", {"id": "ID!"}, "Match!"),
    ("Subscription.matchEvents", {"id": "ID!", "after": "Int"}, "MatchEvent!"),
]


@cache
def document():
    return openapi(OPERATIONS, load_games().values())


def routes():
    return [(method.upper(), path, each) for path, by in document()["paths"].items() for method, each in by.items()]


@cache
def validator(name):
    """Stricter than the document: a field that it does not list fails too."""
    closed = {
        title: each | {"additionalProperties": False} if "properties" in each else each
        for title, each in document()["components"]["schemas"].items()
    }
    return jsonschema_rs.Draft202012Validator(
        {"$ref": f"#/components/schemas/{name}", "components": {"schemas": closed}}, validate_formats=True
    )


@pytest.mark.parametrize(
    ("file", "api", "text"), [("schema.graphql", "graphql", graphql_text), ("openapi.json", "openapi", openapi_text)]
)
def test_the_committed_file_is_what_the_code_gives_and_the_server_sends(sqlite_server, file, api, text):
    current = text(load_games().values())
    is_served, is_committed = sqlite_server.http.get(f"/{file}").text == current, (ROOT / file).read_text() == current
    assert is_served
    assert is_committed, f"{file} is stale. Run: uv run kifu schema {api} > {file}"


def test_every_graphql_type_field_and_argument_has_a_description():
    described = {}
    for name, kind in schema().type_map.items():
        described[name] = kind.description
        for field_name, field in {} if name.startswith("__") else getattr(kind, "fields", {}).items():
            described[f"{name}.{field_name}"] = field.description
            described |= {f"{field_name}({key})": arg.description for key, arg in getattr(field, "args", {}).items()}
    assert len(described) > 500
    assert [name for name, text in described.items() if not text] == []


def test_every_openapi_schema_property_operation_and_parameter_has_a_description():
    described, objects = {}, dict(document()["components"]["schemas"])
    described |= {name: each.get("description") for name, each in objects.items()}
    for _, _, route in routes():
        id = route["operationId"]
        described[id] = route["summary"]
        described |= {f"{id}({each['name']})": each["description"] for each in route.get("parameters", ())}
        if "requestBody" in route:
            objects[id] = route["requestBody"]["content"]["application/json"]["schema"]
    for name, each in objects.items():
        described |= {f"{name}.{key}": value.get("description") for key, value in each.get("properties", {}).items()}
    assert len(described) > 500
    assert [name for name, text in described.items() if not text] == []


def test_the_contracts_routes_exist_and_only_creating_gives_201():
    statuses = {
        f"{method} {'/'.join('{}' if '{' in part else part for part in path.split('/'))}": min(route["responses"])
        for method, path, route in routes()
    }
    for route in map(str.strip, CONTRACT_ROUTES.split(",")):
        creates = route in ("POST /v1/players", "POST /v1/matches", "POST /v1/tournaments")
        assert statuses[route] == ("201" if creates else "200")


@pytest.mark.parametrize(("name", "arguments", "output"), CONTRACT_FIELDS)
def test_the_contracts_graphql_fields_keep_their_types(name, arguments, output):
    parent, _, child = name.partition(".")
    field = schema().get_type(parent).fields[child]
    given = {key: str(each.type) for key, each in field.args.items()}
    assert str(field.type) == output
    assert {key: kind for key, kind in given.items() if key in arguments or kind.endswith("!")} == arguments


def test_a_view_and_the_details_of_a_move_hold_no_json_scalar():
    def reached(kind):
        inner = getattr(kind, "types", None) or [get_named_type(f.type) for f in getattr(kind, "fields", {}).values()]
        return {kind.name}.union(*map(reached, inner))

    names = reached(schema().get_type("View")) | reached(schema().get_type("LegalMove"))
    assert {"NextStationTunnel", "YokohamaOrder", "YokohamaMove"} <= names and "JSON" not in names


def fields():
    """Each field of a schema or a request's body, by its place, with the plain schemas that it allows."""
    objects = dict(document()["components"]["schemas"])
    for _, _, route in routes():
        if body := route.get("requestBody"):
            objects[route["operationId"]] = body["content"]["application/json"]["schema"]
    named = {
        f"{name}.{key}": field for name, each in objects.items() for key, field in each.get("properties", {}).items()
    }
    return {place: field.get("anyOf", [field]) for place, field in named.items()}


def test_every_time_has_the_date_time_format():
    texts = {place: each for place, choices in fields().items() for each in choices if each.get("type") == "string"}
    schemas = document()["components"]["schemas"]
    times = {place for place in texts if re.search(r"(At|\.at|\.now|\.deadline)$", place)}
    times |= {
        f"{name}.{key}"
        for name, each in schemas.items()
        for key, field in each.get("properties", {}).items()
        if re.search("ISO 8601|RFC 3339", field["description"])
    }

    assert {"Seat.deadline", "MatchSummary.endedAt", "Ticket.expiresAt", "createTournament.startsAt"} <= times
    assert [place for place in times if texts[place].get("format") != "date-time"] == []


def test_an_object_with_any_keys_says_so():
    objects = {place: each for place, choices in fields().items() for each in choices if each.get("type") == "object"}

    assert {"createMatch.options", "createMatch.deal", "MatchEvent.data", "Record.components"} <= objects.keys()
    assert [place for place, each in objects.items() if "additionalProperties" not in each] == []


def test_routes_describe_lang_patch_and_the_etag_that_they_really_have(sqlite_server):
    id, (aki, _) = sqlite_server.match()
    tagged, patched = {}, []
    for method, path, route in routes():
        names = [each["name"] for each in route["parameters"]]
        assert names.count("lang") == 1
        assert ("304" in route["responses"]) == ("If-None-Match" in names)
        patched += [path] * names.count("patch")
        if method == "GET":
            reply = sqlite_server.http.head(re.sub(r"\{\w+\}", id, path), headers=aki.headers)
            if reply.is_success:
                tagged[path] = "etag" in reply.headers
                assert tagged[path] == ("304" in route["responses"]) == ("headers" in route["responses"]["200"]), path

    assert patched == ["/v1/matches/{id}/watch"]
    assert tagged["/v1/matches/{id}"] and tagged["/openapi.json"] and not tagged["/v1/matches/{id}/watch"]


def test_each_game_has_a_schema_for_its_options_and_its_deal(sqlite_server):
    deal = {"pencils": ["blue"], "specialStations": [{"symbol": "circle", "power": "joker"}]}
    for game, name in [(TOKYO, "NextStationTokyo"), (LONDON, "NextStationLondon"), (YOKOHAMA, "Yokohama")]:
        options = sqlite_server.player().post("/v1/matches", game=game, seats=2)["options"]
        validator(f"{name}Options").validate(options)
        assert not validator(f"{name}Options").is_valid(options | {"misspelt": 1})
        assert validator(f"{name}Deal").is_valid(deal) == (game != YOKOHAMA)


class Walk(Shape, frozen=True, tag=True):
    """On foot."""


class Sail(Shape, frozen=True, tag=True):
    """By sea."""

    ends_at: Annotated[str, doc("A port, and no time.")]


Journey = Annotated[Walk | Sail, union("Journey", "How a piece travels.")]


class TripEvent(EventPayload, frozen=True):
    """A piece travels."""

    first: Annotated[Journey, doc("It must.")]
    last: Annotated[Journey | None, doc("It may.")]
    others: Annotated[tuple[Journey, ...], doc("Any number.")]


class Nest(Form, frozen=True):
    """A form that holds itself."""

    inner: "Annotated[Nest | None, doc('The next.')]" = None


def test_a_named_union_is_one_schema_and_a_form_may_hold_itself():
    game = copy(load_games()[TOKYO])
    game.payload_types, game.deal_type = (TripEvent,), Nest
    components = openapi(OPERATIONS, [game])["components"]
    payloads = jsonschema_rs.Draft202012Validator({**ref("EventPayload"), "components": components})
    trip = json.loads(encode(TripEvent(Walk(), None, (Sail("Kobe"), Walk()))))

    assert components["schemas"]["Journey"]["oneOf"] == [ref("Walk"), ref("Sail")]
    assert json.dumps(components["schemas"]["TripEvent"]).count(ref("Journey")["$ref"]) == 3
    assert "format" not in components["schemas"]["Sail"]["properties"]["endsAt"]
    assert ref("NextStationTokyoDeal") in components["schemas"]["NextStationTokyoDeal"]["properties"]["inner"]["anyOf"]
    assert payloads.is_valid(trip) and not payloads.is_valid(trip | {"first": {"type": "Sail"}})


def test_the_servers_own_routes_and_its_games(server):
    statuses = [server.http.get(path).status_code for path in ("/healthz", "/readyz", "/metrics")]
    games = server.anonymous.get("/v1/games")
    made = server.anonymous.send("POST", "/v1/players", json={"name": "あき"})

    assert statuses == [200] * 3 and games == ask(server.anonymous, "query", "games")
    assert [(game["id"], game["minSeats"], game["maxSeats"], len(game["options"])) for game in games] == [
        (TOKYO, 1, 4, 4),
        (LONDON, 1, 4, 4),
        (YOKOHAMA, 2, 4, 2),
    ]
    assert (made.status_code, sorted(made.json()), made.json()["name"]) == (201, ["id", "name", "token"], "あき")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (TOKYO, {"objectives": True, "powers": "SPECIAL_STATIONS"}),
        (LONDON, {"powers": "PENCILS"}),
        (YOKOHAMA, {"maxRounds": 8}),
    ],
)
def test_real_replies_fit_the_openapi_schemas_and_equal_those_of_graphql(sqlite_server, game, options):
    id, players = sqlite_server.match(game, options=options, clock={"kind": "BANK", "seconds": 3600})
    aki, path = players[0], f"/v1/matches/{id}"
    validator("Problem").validate(refusal(aki.play, id, "no such move").problem)
    validator("Preview").validate(aki.post(f"{path}/preview", move=aki.legal(id)[0]))
    match = aki.match(id)
    while match["status"] == "ACTIVE":
        match = play_on(id, players, 9, seed=match["version"])
        validator("Match").validate(match)
        assert ask(aki, "query", "match", id=id) == aki.match(id)

    for name, shape in [("events", "EventPage"), ("log", "LogLineConnection"), ("record", "Record")]:
        validator(shape).validate(reply := aki.get(f"{path}/{name}"))
        assert ask(aki, "query", name, matchId=id) == reply
    payloads = [event["payload"] for event in aki.events(id) if event["payload"]]
    assert len({payload["type"] for payload in payloads}) > 3
    for payload in payloads:
        validator("EventPayload").validate(payload)
    validator("MatchSummaryConnection").validate(aki.get("/v1/me/matches"))
    validator("Match").validate(aki.match(id, at=1))
    assert not validator("Match").is_valid(match | {"view": match["view"] | {"round": "four"}})
