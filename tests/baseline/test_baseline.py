"""No breaking change against the committed baseline, and proof that the checker sees one."""

import json
from functools import reduce
from pathlib import Path

import pytest

from tests.baseline.breaks import graphql_breaks, openapi_breaks

BASELINE = Path(__file__).parent
ROOT = BASELINE.parent.parent
ADVICE = "This breaks clients. If you mean it, run: cp schema.graphql openapi.json tests/baseline/"
GONE = object()


def read(folder, name):
    return (folder / name).read_text(encoding="utf-8")


def test_graphql_has_no_breaking_change():
    assert graphql_breaks(read(BASELINE, "schema.graphql"), read(ROOT, "schema.graphql")) == [], ADVICE


def test_openapi_has_no_breaking_change():
    assert openapi_breaks(*(json.loads(read(folder, "openapi.json")) for folder in (BASELINE, ROOT))) == [], ADVICE


SMALL = "type Query { match(id: ID!, at: Int): Match } type Match { version: Int! status: S } enum S { OPEN ACTIVE }"


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        ("version: Int!", "", True),
        ("version: Int!", "version: Int", True),
        ("at: Int", "at: Int!", True),
        ("OPEN", "", True),
        ("version: Int!", "version: Int! seed: String", False),
        ("id: ID!", "id: ID, seat: Int", False),
    ],
)
def test_the_graphql_checker_tells_breaks_from_additions(old, new, breaks):
    assert bool(graphql_breaks(SMALL, SMALL.replace(old, new))) is breaks


PLAY = ("paths", "/v1/matches/{matchId}/moves", "post")
BODY = (*PLAY, "requestBody", "content", "application/json", "schema")
READ = ("paths", "/v1/matches/{id}", "get")
STREAM = ("paths", "/v1/matches/{id}/stream", "get", "responses", "200", "content", "text/event-stream", "schema")
SCHEMAS = ("components", "schemas")
TEXT, NULL = {"type": "string"}, {"type": "null"}


def after(path, value):
    """The breaks when one place in the real baseline gets this value."""
    old, new = (json.loads(read(BASELINE, "openapi.json")) for _ in range(2))
    parent = reduce(lambda node, key: node[key], path[:-1], new)
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value(parent[path[-1]]) if callable(value) else value
    return openapi_breaks(old, new)


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (PLAY, GONE, "moves is gone"),
        ((*PLAY, "operationId"), "move", "another operationId"),
        ((*PLAY, "responses", "200"), GONE, "no longer replies 200"),
        ((*READ, "security"), [{"token": []}], "now needs a token"),
        ((*READ, "parameters"), lambda old: [each for each in old if each["name"] != "at"], "query:at is gone"),
        ((*READ, "parameters"), lambda old: [each | {"required": True} for each in old], "at is now required"),
        ((*BODY, "properties", "decision"), GONE, "decision is gone"),
        ((*BODY, "properties", "decision"), TEXT, "can no longer be null"),
        ((*BODY, "required"), ["move", "decision"], "decision is now required"),
        ((*BODY, "properties", "move", "maxLength"), 5, "tighter maxLength"),
        ((*BODY, "properties", "move", "enum"), ["pass"], "new enum"),
        ((*SCHEMAS, "ClockRule", "properties", "seconds", "minimum"), 10, "tighter minimum"),
        ((*SCHEMAS, "ClockRule", "properties", "onTimeout", "default"), "FORFEIT", "another default"),
        ((*SCHEMAS, "Bot", "enum"), ["RANDOM"], "lost ['STRONG']"),
        ((*SCHEMAS, "LegalMove", "properties", "notation"), GONE, "legalMoves[].notation is gone"),
        ((*SCHEMAS, "Match", "properties", "version"), TEXT, "version can now be string"),
        ((*SCHEMAS, "Match", "properties", "id"), {"anyOf": [TEXT, NULL]}, "id can now be null"),
        ((*SCHEMAS, "Match", "required"), [], "may now be missing"),
        ((*SCHEMAS, "View", "oneOf"), lambda old: old[:1], "can no longer be tag YokohamaView"),
        ((*SCHEMAS, "NextStationView", "properties", "turn"), GONE, "view.turn is gone"),
        ((*STREAM, "contentSchema"), TEXT, "stream reply[] can now be string"),
    ],
)
def test_the_openapi_checker_catches(path, value, said):
    assert any(said in found for found in after(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("paths", "/v1/new"), {"get": {}}),
        ((*PLAY, "security"), [{"token": []}, {}]),
        ((*PLAY, "description"), "Other words."),
        ((*BODY, "properties", "note"), TEXT),
        ((*BODY, "required"), []),
        ((*BODY, "properties", "move", "maxLength"), 100_000),
        ((*SCHEMAS, "Match", "properties", "note"), TEXT),
        ((*SCHEMAS, "Match", "properties", "seed"), TEXT),
        ((*SCHEMAS, "Bot", "enum"), lambda old: [*old, "WISE"]),
        ((*SCHEMAS, "View", "oneOf"), lambda old: [*old, {"type": "object", "properties": {"type": {"enum": ["Go"]}}}]),
    ],
)
def test_the_openapi_checker_allows(path, value):
    assert after(path, value) == []
