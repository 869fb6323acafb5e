"""Refuses a document that is too big, before validation, which takes quadratic time on repeated fields."""

from collections import Counter
from typing import NamedTuple

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    GraphQLNamedType,
    GraphQLSchema,
    SelectionSetNode,
    get_named_type,
    is_composite_type,
)
from graphql.language import FragmentSpreadNode, InlineFragmentNode, OperationDefinitionNode, TokenKind

from domain.refusal import Code, Refusal
from services import limits

_ROOT_COST = 100
_SCHEMA_ALIASES = 3
_NESTING = {TokenKind.BRACE_L: 1, TokenKind.BRACKET_L: 1, TokenKind.BRACE_R: -1, TokenKind.BRACKET_R: -1}


def too_large(what: str, most: int) -> Refusal:
    return Refusal(Code.TOO_LARGE, f"The document is over the limit of {most} for {what}.", key="document-too-large")


class _Place(NamedTuple):
    """Where a selection stands. Both paths start with the number of their definition."""

    parent: GraphQLNamedType | None
    """None if the schema has no such type, which validation reports."""
    fields: tuple[str, ...]
    """The fields above it, each as `Type.name`. So the members of a union have separate paths."""
    keys: tuple[str, ...]
    """The same fields by their keys in the reply, which the members of a union share."""
    fragments: tuple[str, ...] = ()
    """The fragments being expanded."""


class _Budget:
    def __init__(self, schema: GraphQLSchema, document: DocumentNode) -> None:
        self._schema = schema
        self._fragments = {d.name.value: d for d in document.definitions if isinstance(d, FragmentDefinitionNode)}
        self.spread: set[int] = set()
        self._cost = 0
        self._repeats: Counter[tuple[str, ...]] = Counter()
        self._same_key: Counter[tuple[str, ...]] = Counter()

    def charge(self, selections: SelectionSetNode, place: _Place) -> None:
        if len(place.fields) > limits.QUERY_DEPTH or len(place.fragments) > 2 * limits.QUERY_DEPTH:
            raise too_large("depth", limits.QUERY_DEPTH)
        for node in selections.selections:
            self._cost += _ROOT_COST if isinstance(node, FieldNode) and len(place.fields) == 1 else 1
            if self._cost > limits.QUERY_COST:
                raise too_large(f"cost (a root field costs {_ROOT_COST}, and any other 1)", limits.QUERY_COST)
            if isinstance(node, FieldNode):
                self._charge_field(node, place)
            elif isinstance(node, InlineFragmentNode):
                self.charge_fragment(node, place, "")
            elif isinstance(node, FragmentSpreadNode):
                fragment = self._fragments.get(node.name.value)
                if fragment and node.name.value not in place.fragments:
                    self.spread.add(id(fragment))
                    self.charge_fragment(fragment, place, node.name.value)

    def charge_fragment(self, fragment: InlineFragmentNode | FragmentDefinitionNode, place: _Place, name: str) -> None:
        condition = fragment.type_condition
        parent = self._schema.get_type(condition.name.value) if condition else place.parent
        self.charge(fragment.selection_set, place._replace(parent=parent, fragments=(*place.fragments, name)))

    def check_pairs(self) -> None:
        """Validation compares each two fields with one key, even in different members of a union.

        The limit on cost is enough for a key with few repeats.
        """
        crowded = (count for count in self._same_key.values() if count > limits.QUERY_ALIASES)
        if sum(count * (count - 1) // 2 for count in crowded) > limits.QUERY_PAIRS:
            raise too_large("pairs of fields with one name or alias", limits.QUERY_PAIRS)

    def _charge_field(self, node: FieldNode, place: _Place) -> None:
        name, parent = node.name.value, place.parent
        field = self._schema.get_field(parent, name) if parent and is_composite_type(parent) else None
        fields = (*place.fields, f"{parent}.{name}" if field else name)
        keys = (*place.keys, (node.alias or node.name).value)
        self._repeats[fields] += 1
        self._same_key[keys] += 1

        # A field under __schema runs for every type, on the slow executor.
        is_slow = name != "__typename" and any(each.endswith(".__schema") for each in fields)
        most = _SCHEMA_ALIASES if is_slow else limits.QUERY_ALIASES
        if self._repeats[fields] > most:
            raise too_large(f"aliases and repeats of {name}", most)
        if node.selection_set:
            inner = get_named_type(field.type) if field else None
            self.charge(node.selection_set, _Place(inner, fields, keys, place.fragments))


def _check_brackets(document: DocumentNode) -> None:
    """Values and list types nest too, and all that reads them later is recursive."""
    most, depth = 2 * limits.QUERY_DEPTH + limits.JSON_DEPTH, 0
    token = document.loc.start_token if document.loc else None
    while token:
        depth += _NESTING.get(token.kind, 0)
        if depth > most:
            raise too_large("depth of brackets", most)
        token = token.next


def check_budget(schema: GraphQLSchema, document: DocumentNode) -> None:
    _check_brackets(document)
    budget = _Budget(schema, document)
    for number, definition in enumerate(document.definitions):
        if isinstance(definition, OperationDefinitionNode):
            path = (str(number),)
            budget.charge(definition.selection_set, _Place(schema.get_root_type(definition.operation), path, path))
    for number, definition in enumerate(document.definitions):
        if isinstance(definition, FragmentDefinitionNode) and id(definition) not in budget.spread:
            below_root = (str(number), "")
            budget.charge_fragment(definition, _Place(None, below_root, below_root), definition.name.value)
    budget.check_pairs()
