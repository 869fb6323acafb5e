"""Skips graphql-core's coercion for an operation whose variables are all text, as those of a move are.

Coercion leaves text as it is, and the operation's form checks each argument anyway.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from graphql import FieldNode, GraphQLField, NamedTypeNode, NonNullTypeNode, OperationDefinitionNode, VariableNode

_TEXT_TYPES = ("String", "ID")


class TextVariables(msgspec.Struct, frozen=True):
    required: frozenset[str]

    def are_valid(self, sent: Mapping[str, Any]) -> bool:
        """False leaves the verdict to graphql-core."""
        return sent.keys() >= self.required and set(map(type, sent.values())) <= {str}


def text_variables(definition: OperationDefinitionNode, roots: Iterable[FieldNode]) -> TextVariables | None:
    """None unless every variable is text with no default, and every argument is a variable."""
    required = set()
    for variable in definition.variable_definitions or ():
        kind = variable.type
        if isinstance(kind, NonNullTypeNode):
            kind = kind.type
            required.add(variable.variable.name.value)
        if variable.default_value or not isinstance(kind, NamedTypeNode) or kind.name.value not in _TEXT_TYPES:
            return None
    if not all(isinstance(argument.value, VariableNode) for root in roots for argument in root.arguments or ()):
        return None
    return TextVariables(frozenset(required))


def variables_of(root: FieldNode, field: GraphQLField) -> dict[str, str]:
    """From the name of each argument that is a variable to that variable's name.

    They are in the schema's order, as graphql-core has them, because a refusal names the first that is wrong.
    """
    values = {argument.name.value: argument.value for argument in root.arguments or ()}
    return {name: value.name.value for name in field.args if isinstance(value := values.get(name), VariableNode)}
