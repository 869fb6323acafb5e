"""OpenAPI 3.1, generated from the operations."""

from collections.abc import Iterable, Sequence
from importlib.metadata import version
from itertools import chain
from typing import Any

import msgspec

from api.idempotency import describe_key
from api.operation import File, Kind, Operation, union_members
from api.rest.problem import PROBLEM, Problem
from api.rest.record_lines import NDJSON
from domain.game import Game
from services import limits

Json = dict[str, Any]

_REF = "#/components/schemas/{name}"
_PLAIN_ROUTES = {
    "/healthz": ("health", "Whether the process is up.", "application/json"),
    "/readyz": ("readiness", "Whether the node can reach its store, and is not stopping.", "application/json"),
    "/metrics": ("metrics", "Prometheus metrics.", "text/plain"),
    "/openapi.json": ("openApi", "This document.", "application/json"),
    "/schema.graphql": ("graphqlSchema", "The GraphQL schema.", "text/plain"),
}


def _ref(name: str) -> Json:
    return {"$ref": _REF.format(name=name)}


def _parameter(name: str, where: str, description: str, schema: Json, required: bool = False) -> Json:
    return {"name": name, "in": where, "description": description, "required": required, "schema": schema}


def _replies(status: int, content: Json, posted: bool = False) -> Json:
    refused = {"description": "A refusal.", "content": {PROBLEM: {"schema": _ref("Problem")}}}
    # Only a change, or a preview of one, can conflict with the state of things.
    refusals = (401, 403, 404, 422, 429, 503, *((409, 413) if posted else ()))
    return {str(status): {"description": "Success.", "content": content}} | {str(n): refused for n in sorted(refusals)}


def openapi(operations: Sequence[Operation], games: Iterable[Game[Any]]) -> Json:
    members = union_members(games)
    types = [*(each.output for each in operations), *(each.form for each in operations), Problem]
    replies, schemas = msgspec.json.schema_components([*types, *chain(*members.values())], ref_template=_REF)
    for union, kinds in members.items():
        names = [kind.__name__ for kind in kinds]
        choice = {"oneOf": [_ref(name) for name in names], "discriminator": {"propertyName": "type"}}
        schemas[union.__name__] = {"description": union.__doc__, **choice}
    for name, schema in schemas.items():
        if (tag := schema.get("properties", {}).get("type")) == {"enum": [name]}:
            tag["description"] = "The name of this shape."
    paths: Json = {
        path: {"get": {"operationId": id, "summary": text, "tags": ["server"], "responses": _replies(200, {media: {}})}}
        for path, (id, text, media) in _PLAIN_ROUTES.items()
    }
    for operation, reply in zip(operations, replies, strict=False):
        described = _operation(operation, schemas.pop(operation.form.__name__), reply)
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
        csv, json = {"text/csv": {"schema": {"type": "string"}}}, {"application/json": {"schema": {"type": "object"}}}
        content = csv if operation.path.endswith(".csv") else json
    if operation.download:
        line = {"type": "string", "contentMediaType": "application/json", "contentSchema": _ref("Record")}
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
    described = {
        "operationId": operation.id,
        "summary": operation.description.partition(". ")[0].rstrip("."),
        "description": operation.description,
        "tags": [operation.handler.__module__.rpartition(".")[2]],
        "security": [{"token": []}, *([] if operation.reach.needs_token else [{}])],
        "parameters": parameters,
        "responses": _replies(operation.status, content, operation.method == "POST"),
    }
    if body:
        needed = [name for name in form["required"] if name in body]
        schema = {"type": "object", "properties": body, "required": needed, "additionalProperties": False}
        described["requestBody"] = {"required": bool(needed), "content": {"application/json": {"schema": schema}}}
    return described
