"""Finds the changes to a schema that would break a client written for the old one. Additions are not among them."""

from graphql import build_schema, find_breaking_changes

CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems")


def graphql_breaks(old, new):
    return [change.description for change in find_breaking_changes(build_schema(old), build_schema(new))]


def openapi_breaks(old, new):
    return list(_Comparison(old, new).routes())


def _inputs(operation):
    """Parameters as one object, so that they are compared like a body."""
    named = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", ())}
    properties = {name: each["schema"] for name, each in named.items()}
    return {"type": "object", "properties": properties, "required": [n for n in named if named[n].get("required")]}


def _body(operation):
    content = operation.get("requestBody", {}).get("content", {})
    return content.get("application/json", {}).get("schema", {"type": "object", "properties": {}})


def _needs_token(operation):
    return all(operation.get("security") or [{}])


def _choices(schema, document):
    """The plain schemas that a schema allows, by kind. The members of a tagged union differ by their tags."""
    if "$ref" in schema:
        return _choices(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return {kind: plain for member in members for kind, plain in _choices(member, document).items()}
    tags = schema.get("properties", {}).get("type", {}).get("enum", ())
    return {f"tag {tags[0]}" if len(tags) == 1 else schema.get("type", "string" if "enum" in schema else "any"): schema}


class _Comparison:
    def __init__(self, old, new):
        self._old, self._new = old, new
        self._compared = {}

    def routes(self):
        for path, methods in self._old["paths"].items():
            for method, old in methods.items():
                where = f"{method.upper()} {path}"
                if new := self._new["paths"].get(path, {}).get(method):
                    yield from self._operation(where, old, new)
                else:
                    yield f"{where} is gone"

    def _operation(self, where, old, new):
        if old["operationId"] != new["operationId"]:
            yield f"{where} has another operationId"
        if _needs_token(new) and not _needs_token(old):
            yield f"{where} now needs a token"
        yield from self._schema(f"{where} parameters", _inputs(old), _inputs(new), sent=True)
        yield from self._schema(f"{where} body", _body(old), _body(new), sent=True)
        for status, reply in old["responses"].items():
            for media, content in reply["content"].items():
                now = new["responses"].get(status, {}).get("content", {}).get(media)
                if now is None:
                    yield f"{where} no longer replies {status} with {media}"
                else:
                    yield from self._schema(f"{where} reply", content.get("schema", {}), now.get("schema", {}), False)

    def _schema(self, where, old, new, sent):
        """What a client sends may only widen. What it reads may gain no type, except a member of a tagged union."""
        before, after = _choices(old, self._old), _choices(new, self._new)
        if "any" in (after if sent else before):
            return
        for kind in before.keys() - after.keys():
            if sent or kind.startswith("tag "):
                yield f"{where} can no longer be {kind}"
        for kind in after.keys() - before.keys():
            if not sent and not (kind.startswith("tag ") and any(each.startswith("tag ") for each in before)):
                yield f"{where} can now be {kind}"
        for kind in before.keys() & after.keys():
            # Each pair once, which also ends a recursive schema. Holding the pair keeps its ids from being reused.
            if (key := (id(before[kind]), id(after[kind]), sent)) not in self._compared:
                self._compared[key] = (before[kind], after[kind])
                yield from self._plain(where, before[kind], after[kind], sent)
                yield from _narrowings(where, before[kind], after[kind]) if sent else ()

    def _plain(self, where, old, new, sent):
        if "enum" in new and (lost := set(old.get("enum", ())) - set(new["enum"])):
            yield f"{where} has lost {sorted(lost)}"
        for part in ("items", "contentSchema", "additionalProperties"):
            if isinstance(old.get(part), dict) and isinstance(now := new.get(part, {}), dict):
                yield from self._schema(f"{where}[]", old[part], now, sent)
        for name, field in old.get("properties", {}).items():
            if name not in new.get("properties", {}):
                yield f"{where}.{name} is gone"
                continue
            yield from self._schema(f"{where}.{name}", field, new["properties"][name], sent)
            if sent and "default" in field and field["default"] != new["properties"][name].get("default"):
                yield f"{where}.{name} has another default"
            if not sent and name in old.get("required", ()) and name not in new.get("required", ()):
                yield f"{where}.{name} may now be missing"


def _narrowings(where, old, new):
    for name in set(new.get("required", ())) - set(old.get("required", ())):
        yield f"{where}.{name} is now required"
    for keyword in (*CEILINGS, *FLOORS, "pattern", "enum"):
        if keyword in new and keyword not in old:
            yield f"{where} has a new {keyword}"
        elif keyword in new and keyword != "enum" and new[keyword] != old[keyword]:
            looser = keyword != "pattern" and (new[keyword] > old[keyword]) == (keyword in CEILINGS)
            if not looser:
                yield f"{where} has a tighter {keyword}"
