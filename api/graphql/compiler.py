"""Compiles a validated selection into a Python function from a shape to its JSON.

Below the root no field has an argument or does any work, so executing is only picking attributes.
tests/api/graphql/test_compiled.py holds it to the output of strawberry's own executor.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    GraphQLInterfaceType,
    GraphQLList,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLSchema,
    SelectionSetNode,
    get_named_type,
    is_abstract_type,
    is_leaf_type,
)
from graphql.language import FragmentSpreadNode, SelectionNode, VariableNode

from api.graphql.frames import Frames, Select


class Selection(msgspec.Struct, frozen=True):
    """What is selected below one root field."""

    select: Select
    fields: int
    """How many fields it names, at every depth. A union counts as its largest member."""
    uses_frames: bool
    """If so, `select` must run on the event loop."""
    by_type: "dict[str, Selection]" = {}
    """If the field's type is an interface: what is selected of each type, to be priced like a field of that type."""


class Compiler:
    def __init__(
        self,
        schema: GraphQLSchema,
        fragments: Mapping[str, FragmentDefinitionNode],
        switches: Mapping[str, Any],
        frames: Frames,
    ) -> None:
        """`switches` holds the values of the variables that @skip and @include name."""
        self._schema = schema
        self._fragments = fragments
        self._switches = switches
        self._frames = frames
        self._scope: dict[str, Any] = {}
        self._fields = 0
        self._uses_frames = False

    def collect(self, parent: GraphQLObjectType, sets: Iterable[SelectionSetNode]) -> dict[str, list[FieldNode]]:
        fields: dict[str, list[FieldNode]] = {}

        def visit(selections: SelectionSetNode) -> None:
            for node in filter(self._is_included, selections.selections):
                if isinstance(node, FieldNode):
                    fields.setdefault((node.alias or node.name).value, []).append(node)
                    continue
                fragment: Any = self._fragments[node.name.value] if isinstance(node, FragmentSpreadNode) else node
                on = self._schema.get_type(fragment.type_condition.name.value) if fragment.type_condition else parent
                if on is parent or (is_abstract_type(on) and self._schema.is_sub_type(on, parent)):
                    visit(fragment.selection_set)

        for selections in sets:
            visit(selections)
        return fields

    def compile(self, kind: Any, nodes: list[FieldNode]) -> Selection:
        if isinstance(kind, GraphQLInterfaceType):
            by_type = {each.name: self.compile(each, nodes) for each in self._schema.get_possible_types(kind)}
            return Selection(lambda o: o and by_type[type(o).__name__].select(o), 0, False, by_type)
        self._fields, self._uses_frames = 0, False
        select = self._function(self._value(kind, nodes, "o", in_match=False))
        return Selection(select, self._fields, self._uses_frames)

    def _is_included(self, node: SelectionNode) -> bool:
        for directive in node.directives or ():
            if directive.name.value in ("skip", "include") and directive.arguments:
                test: Any = directive.arguments[0].value
                holds = self._switches.get(test.name.value) if isinstance(test, VariableNode) else test.value
                if bool(holds) == (directive.name.value == "skip"):
                    return False
        return True

    def _function(self, expression: str) -> Select:
        # The source holds attribute names from the schema, and response keys only through repr.
        function: Select = eval(f"lambda o: {expression}", self._scope)
        return function

    def _named(self, value: Any) -> str:
        name = f"f{len(self._scope)}"
        self._scope[name] = value
        return name

    def _value(self, kind: Any, nodes: list[FieldNode], source: str, in_match: bool) -> str:
        """Only a match and its parts are shared between replies, so nothing else is worth remembering."""
        if is_leaf_type(get_named_type(kind)):
            return source
        if not isinstance(kind, GraphQLNonNull):
            return f"(None if {source} is None else {self._value(GraphQLNonNull(kind), nodes, source, in_match)})"
        kind = kind.of_type
        is_match = isinstance(kind, GraphQLObjectType) and kind.name in ("Match", "MatchSnapshot")
        in_match = in_match or is_match
        self._uses_frames |= in_match
        if isinstance(kind, GraphQLList):
            select = self._function(f"[{self._value(kind.of_type, nodes, 'x', in_match)} for x in o]")
        elif is_abstract_type(kind):
            select = self._by_member(kind, nodes, in_match)
        else:
            counted = self._fields
            expression, is_flat = self._object(kind, nodes, "o", in_match)
            if is_flat:
                self._fields = counted
                return self._object(kind, nodes, source, in_match)[0]
            select = self._function(expression)
        return f"{self._named(self._frames.remembering(select, is_match) if in_match else select)}({source})"

    def _by_member(self, kind: Any, nodes: list[FieldNode], in_match: bool) -> Select:
        """A value is of one member, so only the member with the most fields counts."""
        before = most = self._fields
        members = {}
        for member in self._schema.get_possible_types(kind):
            self._fields = before
            members[member.name] = self._function(self._object(member, nodes, "o", in_match)[0])
            most = max(most, self._fields)
        self._fields = most
        return self._function(f"{self._named(members)}[type(o).__name__](o)")

    def _object(self, kind: GraphQLObjectType, nodes: list[FieldNode], source: str, in_match: bool) -> tuple[str, bool]:
        """The expression, and whether it has only leaves, which are quicker to pick again than to remember."""
        pairs, is_flat = [], True
        for key, same in self.collect(kind, (node.selection_set for node in nodes if node.selection_set)).items():
            self._fields += 1
            if same[0].name.value == "__typename":
                pairs.append(f"{key!r}: {kind.name!r}")
                continue
            field = kind.fields[same[0].name.value]
            definition = field.extensions["strawberry-definition"]
            attribute = definition.metadata.get("attribute", definition.python_name)
            is_flat = is_flat and is_leaf_type(get_named_type(field.type))
            pairs.append(f"{key!r}: {self._value(field.type, same, f'{source}.{attribute}', in_match)}")
        return f"{{{', '.join(pairs)}}}", is_flat
