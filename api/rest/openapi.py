"""OpenAPI 3.1, generated from the operations."""

from collections.abc import Iterable, Sequence
from importlib.metadata import version
from typing import Any

from api.idempotency import describe_key
from api.operation import File, Kind, Operation
from api.rest.json_schemas import Json, json_schemas, ref
from api.rest.patch_option import JsonPatchOperation, PatchOption, takes_patch
from api.rest.problem import PROBLEM, Problem
from api.rest.record_lines import NDJSON
from api.rest.routes import is_revalidated
from domain.game import Game
from services import limits
from services.matches.shapes import MatchTakebackPreview
from services.tournaments.archives import ZIP, TournamentArchive

_PLAIN_ROUTES = {
    "/healthz": ("health", "Whether the process is up.", "application/json"),
    "/readyz": ("readiness", "Whether the node can reach its store, and is not stopping.", "application/json"),
    "/metrics": ("metrics", "Prometheus metrics.", "text/plain"),
    "/openapi.json": ("openApi", "This document.", "application/json"),
    "/schema.graphql": ("graphqlSchema", "The GraphQL schema.", "text/plain"),
}


def _parameter(name: str, where: str, description: str, schema: Json, required: bool = False) -> Json:
    return {"name": name, "in": where, "description": description, "required": required, "schema": schema}


_LANG = _parameter(
    "lang",
    "query",
    "The language of texts for people, such as `fr` or `it`. Without it, or without its catalogue, they are English.",
    {"type": "string"},
)
_IF_NONE_MATCH = _parameter("If-None-Match", "header", "The ETags of replies that the client has.", {"type": "string"})


def _replies(status: int, content: Json, posted: bool = False, conflicts: bool = False) -> Json:
    refused = {"description": "A refusal.", "content": {PROBLEM: {"schema": ref("Problem")}}}
    refusals = (401, 403, 404, 422, 429, 503, *((409,) if conflicts else ()), *((413,) if posted else ()))
    return {str(status): {"description": "Success.", "content": content}} | {str(n): refused for n in sorted(refusals)}


def _revalidated(described: Json) -> Json:
    """The description of a route, with its ETag."""
    tag = {"ETag": {"description": "Names this reply, for If-None-Match.", "schema": {"type": "string"}}}
    unchanged = {"description": "The reply would have a tag that If-None-Match lists.", "headers": tag, "content": {}}
    replies = described["responses"] | {"200": described["responses"]["200"] | {"headers": tag}, "304": unchanged}
    parameters = [*described["parameters"], _IF_NONE_MATCH]
    return described | {"parameters": parameters, "responses": dict(sorted(replies.items()))}


def _plain_route(path: str, id: str, summary: str, media_type: str) -> Json:
    replies = _replies(200, {media_type: {}})
    described = {"operationId": id, "summary": summary, "tags": ["server"], "parameters": [_LANG], "responses": replies}
    return _revalidated(described) if path in ("/openapi.json", "/schema.graphql") else described


def openapi(operations: Sequence[Operation], games: Iterable[Game[Any]]) -> Json:
    outputs, forms = (each.output for each in operations), (each.form for each in operations)
    replies, schemas = json_schemas([*outputs, *forms, Problem, PatchOption, JsonPatchOperation], list(games))
    patch = schemas.pop(PatchOption.__name__)["properties"]["patch"]
    paths: Json = {path: {"get": _plain_route(path, *about)} for path, about in _PLAIN_ROUTES.items()}
    for operation, reply in zip(operations, replies, strict=False):
        described = _operation(operation, schemas.pop(operation.form.__name__), reply)
        if takes_patch(operation):
            described["parameters"].append(_parameter("patch", "query", patch["description"], patch))
        if is_revalidated(operation):
            described = _revalidated(described)
        paths.setdefault(operation.path, {})[operation.method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "kifu", "version": version("kifu"), "description": "A server for turn-based board games."},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(operation: Operation, form: Json, reply: Json) -> Json:
    parameters, body = [], {}
    for name, schema in form["properties"].items():
        in_path = f"{{{name}}}" in operation.path
        if in_path or operation.method == "GET":
            required = name in form["required"]
            parameters.append(_parameter(name, "path" if in_path else "query", schema["description"], schema, required))
        else:
            body[name] = schema
    content: Json = {"application/json": {"schema": reply}}
    if operation.output is File:
        csv = {"text/csv": {"schema": {"type": "string"}}}
        json = {"application/json": {"schema": {"type": "object", "additionalProperties": True}}}
        content = csv if operation.path.endswith(".csv") else json
    if operation.output is TournamentArchive:
        content = {ZIP: {"schema": {"type": "string", "format": "binary"}}}
    elif operation.download:
        line = {"type": "string", "contentMediaType": "application/json", "contentSchema": ref("Record")}
        content = {NDJSON: {"schema": {"description": "Each line is one record.", **line}}}
    if operation.kind is Kind.MUTATION:
        key = {"type": "string", "minLength": 1, "maxLength": limits.IDEMPOTENCY_KEY}
        parameters.append(_parameter("Idempotency-Key", "header", describe_key(operation), key))
    if operation.kind is Kind.SUBSCRIPTION:
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": reply}
        content = {"text/event-stream": {"schema": data}}
        parameters.append(_parameter("ticket", "query", "A ticket, in place of a token.", {"type": "string"}))
        if "after" in form["properties"]:
            parameters.append(_parameter("Last-Event-ID", "header", "It overrides `after`.", {"type": "integer"}))
    posted = operation.method == "POST"
    # A change, or a preview of one, can conflict with the state of things. So can an archive that is asked for early.
    conflicts = posted or operation.output in (MatchTakebackPreview, TournamentArchive)
    described = {
        "operationId": operation.id,
        "summary": operation.description.partition(". ")[0].rstrip("."),
        "description": operation.description,
        "tags": [operation.handler.__module__.rpartition(".")[2]],
        "security": [{"token": []}, *([] if operation.reach.needs_token else [{}])],
        "parameters": [*parameters, _LANG],
        "responses": _replies(operation.status, content, posted, conflicts),
    }
    if body:
        needed = [name for name in form["required"] if name in body]
        schema = {"type": "object", "properties": body, "required": needed, "additionalProperties": False}
        described["requestBody"] = {"required": bool(needed), "content": {"application/json": {"schema": schema}}}
    return described
