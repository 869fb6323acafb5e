"""Compiles a validated selection into a Python function from a shape to its JSON.

Below the root no field has an argument or does any work, so executing is only picking attributes.
tests/api/graphql/test_compiled.py holds it to the output of strawberry's own executor.
"""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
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
    get_nullable_type,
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


class _Place(Enum):
    """Where a value stands in a reply. Only what comes again as the same object is worth remembering."""

    OUTSIDE = auto()
    """In no match. Nothing there is shared between replies."""
    IN_MATCH = auto()
    """A field of a match. Its lists are shared between viewers, but `you` and `view` are built for each."""
    SHARED = auto()
    """A field of `you` or `view`, or an item of a list in a match. It often outlasts a move."""
    IN_SHARED = auto()
    """A field of a shared value. It is asked for only when that value is new, and is then mostly new too."""


_PLACE_OF_FIELDS = {
    _Place.OUTSIDE: _Place.OUTSIDE,
    _Place.IN_MATCH: _Place.SHARED,
    _Place.SHARED: _Place.IN_SHARED,
    _Place.IN_SHARED: _Place.IN_SHARED,
}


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
        select = self._function(self._value(kind, nodes, "o", _Place.OUTSIDE))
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

    def _value(self, kind: Any, nodes: list[FieldNode], source: str, place: _Place) -> str:
        """The expression that picks the selection from the value of `source`."""
        if is_leaf_type(get_named_type(kind)):
            return source
        if not isinstance(kind, GraphQLNonNull):
            return f"(None if {source} is None else {self._value(GraphQLNonNull(kind), nodes, source, place)})"
        kind = kind.of_type
        if isinstance(kind, GraphQLList):
            item = self._value(kind.of_type, nodes, "x", place if place is _Place.OUTSIDE else _Place.SHARED)
            if place in (_Place.OUTSIDE, _Place.IN_SHARED):
                return f"[{item} for x in {source}]"
            return self._remembered(self._function(f"[{item} for x in o]"), source)
        if kind.name in ("Match", "MatchSnapshot"):
            self._uses_frames = True
            select = self._function(self._object(kind, nodes, "o", _Place.IN_MATCH))
            return self._remembered(select, source, is_match=True)
        if self._is_small(kind, nodes):
            return self._object(kind, nodes, source, _PLACE_OF_FIELDS[place])
        if is_abstract_type(kind):
            select = self._by_member(kind, nodes, _PLACE_OF_FIELDS[place])
        else:
            select = self._function(self._object(kind, nodes, "o", _PLACE_OF_FIELDS[place]))
        return self._remembered(select, source) if place is _Place.SHARED else f"{self._named(select)}({source})"

    def _remembered(self, select: Select, source: str, *, is_match: bool = False) -> str:
        table, remember = self._frames.remembering(select, is_match)
        return f"({self._named(table.get)}(id({source})) or {self._named(remember)}({source}))"

    def _is_small(self, kind: Any, nodes: list[FieldNode]) -> bool:
        """Whether it is an object with no list or union below it, which is quicker to pick than to remember."""
        if not isinstance(kind, GraphQLObjectType):
            return False
        for same in self._selected_of(kind, nodes).values():
            field = kind.fields.get(same[0].name.value)
            if field is None or is_leaf_type(get_named_type(field.type)):
                continue
            if not self._is_small(get_nullable_type(field.type), same):
                return False
        return True

    def _by_member(self, kind: Any, nodes: list[FieldNode], place: _Place) -> Select:
        """A value is of one member, so only the member with the most fields counts."""
        before = most = self._fields
        members = {}
        for member in self._schema.get_possible_types(kind):
            self._fields = before
            members[member.name] = self._function(self._object(member, nodes, "o", place))
            most = max(most, self._fields)
        self._fields = most
        return self._function(f"{self._named(members)}[type(o).__name__](o)")

    def _object(self, kind: GraphQLObjectType, nodes: list[FieldNode], source: str, place: _Place) -> str:
        """`place` is that of its fields."""
        pairs = []
        for key, same in self._selected_of(kind, nodes).items():
            self._fields += 1
            if same[0].name.value == "__typename":
                pairs.append(f"{key!r}: {kind.name!r}")
                continue
            field = kind.fields[same[0].name.value]
            definition = field.extensions["strawberry-definition"]
            attribute = definition.metadata.get("attribute", definition.python_name)
            pairs.append(f"{key!r}: {self._value(field.type, same, f'{source}.{attribute}', place)}")
        return f"{{{', '.join(pairs)}}}"

    def _selected_of(self, kind: GraphQLObjectType, nodes: list[FieldNode]) -> dict[str, list[FieldNode]]:
        return self.collect(kind, (node.selection_set for node in nodes if node.selection_set))
