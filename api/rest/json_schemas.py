"""The named schemas of the OpenAPI document, in the form that generators of clients understand."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec

from api.operation import union_members
from domain.game import Game, NoChoice

Json = dict[str, Any]

_REF = "#/components/schemas/{name}"


def ref(name: str) -> Json:
    return {"$ref": _REF.format(name=name)}


def json_schemas(types: Sequence[Any], games: Collection[Game[Any]]) -> tuple[Sequence[Json], dict[str, Json]]:
    """A schema for each of the server's types, and by name all that those and the games' types refer to."""
    members = union_members(games)
    described, named = msgspec.json.schema_components([*types, *chain(*members.values())], ref_template=_REF)
    for union, kinds in members.items():
        choice = {"oneOf": [ref(kind.__name__) for kind in kinds], "discriminator": {"propertyName": "type"}}
        named[union.__name__] = {"description": union.__doc__, **choice}
    for name, schema in named.items():
        if (tag := schema.get("properties", {}).get("type")) == {"enum": [name]}:
            tag["description"] = "The name of this shape."
    for game in games:
        for name, schema in _forms_of(game):
            named.setdefault(name, schema)
    for schema in [inner for outer in named.values() for inner in _within(outer)]:
        _open_free_object(schema)
        _move_format_to_text(schema)
        if "title" in schema and "discriminator" in schema:
            _name_union(schema, named)
    return described[: len(types)], named


def _within(schema: Json) -> Iterator[Json]:
    """A schema and all that it holds. It follows no reference."""
    yield schema
    lists = (schema.get(keyword, ()) for keyword in ("anyOf", "oneOf", "prefixItems"))
    singles = (schema.get(keyword) for keyword in ("items", "additionalProperties"))
    for inner in chain(schema.get("properties", {}).values(), *lists, singles):
        if isinstance(inner, dict):
            yield from _within(inner)


def _open_free_object(schema: Json) -> None:
    """JSON Schema lets a bare object have any keys, but generators take it for one that has none."""
    if schema.get("type") == "object" and "properties" not in schema:
        schema.setdefault("additionalProperties", True)


def _move_format_to_text(schema: Json) -> None:
    """Generators look for the format of a nullable text beside its type."""
    if "format" in schema and "anyOf" in schema:
        format = schema.pop("format")
        schema["anyOf"] = [
            each | {"format": format} if each.get("type") == "string" else each for each in schema["anyOf"]
        ]


def _name_union(schema: Json, named: dict[str, Json]) -> None:
    """Put a reference in the place of a union that `domain.shape.union` names."""
    name = schema.pop("title")
    members, discriminator = schema.pop("anyOf"), schema.pop("discriminator")
    description = schema.get("description", name)
    named.setdefault(name, {"description": description, "oneOf": members, "discriminator": discriminator})
    schema.update(ref(name))


def _forms_of(game: Game[Any]) -> Iterator[tuple[str, Json]]:
    """Its options and its deal, named after its id, as in `NextStationTokyoDeal`.

    No request refers to them, because which one applies depends on another field.
    """
    prefix = "".join(word.capitalize() for word in re.findall(r"[A-Za-z0-9]+", game.id))
    for suffix, form in (("Options", game.options_type), ("Deal", game.deal_type)):
        if form is not NoChoice:
            description = f"What `{suffix.lower()}` takes for the game `{game.id}`."
            yield from _form_and_parts(form, prefix + suffix, description)


def _form_and_parts(form: type, name: str, description: str) -> Iterator[tuple[str, Json]]:
    """A part's name begins with the form's, so that it cannot collide with a shape or another game's part."""
    template = _REF.format(name=f"{name}_{{name}}")
    (root,), parts = msgspec.json.schema_components([form], ref_template=template)
    own = root["$ref"].removeprefix(template.format(name=""))
    for schema in [inner for part in parts.values() for inner in _within(part)]:
        schema.pop("title", None)
        _put_default_in_words(schema)
        if schema.get("$ref") == root["$ref"]:
            schema.update(ref(name))
    yield name, parts.pop(own) | {"description": description}
    yield from ((f"{name}_{part}", schema) for part, schema in parts.items())


def _put_default_in_words(schema: Json) -> None:
    """openapi-typescript would make a field with a default a required one."""
    if (default := schema.pop("default", None)) not in (None, [], ()):
        sentence = f"The default is {msgspec.json.encode(default).decode()}."
        schema["description"] = f"{schema.get('description', '')} {sentence}".strip()
