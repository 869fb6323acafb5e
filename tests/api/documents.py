"""GraphQL selections written from the schema, so that a new field is tested without anyone adding it."""

from functools import cache

from graphql import GraphQLUnionType, build_schema, get_named_type, is_leaf_type

from api.contract import graphql_text
from api.games import load_games


@cache
def schema():
    return build_schema(graphql_text(load_games().values()))


@cache
def every_field(name):
    """Selects all of a type. A union's members say what they are under `type`, as they do over REST."""
    kind = schema().get_type(name)
    if isinstance(kind, GraphQLUnionType):
        members = " ".join(f"... on {each.name} {_fields(each, f'{each.name}_')}" for each in kind.types)
        return f"{{ type: __typename {members} }}"
    return _fields(kind, "")


def _fields(kind, prefix):
    # GraphQL refuses one name with two types, even in different members of a union.
    parts = []
    for name, field in kind.fields.items():
        inner = get_named_type(field.type)
        parts.append(f"{prefix and f'{prefix}{name}: '}{name} {'' if is_leaf_type(inner) else every_field(inner.name)}")
    return f"{{ {' '.join(parts)} }}"


def unaliased(reply):
    """A reply to `every_field`, under the fields' own names."""
    if isinstance(reply, list):
        return [unaliased(each) for each in reply]
    if isinstance(reply, dict):
        prefix = f"{reply.get('type')}_"
        return {key.removeprefix(prefix): unaliased(value) for key, value in reply.items()}
    return reply


def operation(kind, name, *arguments):
    """A document for one root field, with a variable for each argument, that selects the whole reply."""
    field = getattr(schema(), f"{kind}_type").fields[name]
    output = get_named_type(field.type)
    declared = ", ".join(f"${each}: {field.args[each].type}" for each in arguments)
    passed = ", ".join(f"{each}: ${each}" for each in arguments)
    selection = "" if is_leaf_type(output) else every_field(output.name)
    return f"{kind} {declared and f'({declared})'} {{ {name}{passed and f'({passed})'} {selection} }}"


def ask(client, kind, name, /, **arguments):
    reply = client.graphql(operation(kind, name, *arguments), **arguments)
    assert "errors" not in reply, reply
    return unaliased(reply["data"][name])


def follow(socket, name, /, **arguments):
    return socket.subscribe(operation("subscription", name, *arguments), **arguments)
