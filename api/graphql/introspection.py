"""Keeps deprecated arguments in the introspection of clients that predate them."""

from typing import Any

from graphql import ArgumentNode, BooleanValueNode, DocumentNode, FieldNode, NameNode, Visitor, visit

_INCLUDE = ArgumentNode(name=NameNode(value="includeDeprecated"), value=BooleanValueNode(value=True))


class _AskingForAll(Visitor):
    def leave_field(self, node: FieldNode, *_: Any) -> FieldNode | None:
        if node.name.value != "args" or node.arguments:
            return None
        return FieldNode(
            alias=node.alias,
            name=node.name,
            arguments=(_INCLUDE,),
            directives=node.directives,
            selection_set=node.selection_set,
        )


def with_deprecated_arguments(document: DocumentNode) -> DocumentNode:
    """Make a bare `args` list the deprecated arguments too.

    The stock introspection query does not ask for them. A client that validates against its result would stop
    accepting `match(at:)`, and so a deprecation would be a break.
    """
    changed: DocumentNode = visit(document, _AskingForAll())
    return changed
