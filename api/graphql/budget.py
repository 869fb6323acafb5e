"""Refuses a document that is too big, before validation, which takes quadratic time on repeated fields."""

from collections import Counter

from graphql import DocumentNode, ExecutableDefinitionNode, FieldNode, FragmentDefinitionNode, SelectionSetNode
from graphql.language import FragmentSpreadNode, InlineFragmentNode, OperationDefinitionNode, TokenKind

from domain.refusal import Code, Refusal
from services import limits

_ROOT_COST = 100
_SCHEMA_ALIASES = 3
_NESTING = {TokenKind.BRACE_L: 1, TokenKind.BRACKET_L: 1, TokenKind.BRACE_R: -1, TokenKind.BRACKET_R: -1}


def too_large(what: str, most: int) -> Refusal:
    return Refusal(Code.TOO_LARGE, f"The document is over the limit of {most} for {what}.")


class _Budget:
    def __init__(self, document: DocumentNode) -> None:
        self._fragments = {d.name.value: d for d in document.definitions if isinstance(d, FragmentDefinitionNode)}
        self.spread: set[int] = set()
        self._cost = 0
        self._repeats: Counter[tuple[str, ...]] = Counter()

    def charge(self, selections: SelectionSetNode, path: tuple[str, ...], inside: tuple[str, ...]) -> None:
        """`path` starts with the definition's own name. `inside` holds the fragments being expanded."""
        if len(path) > limits.QUERY_DEPTH or len(inside) > 2 * limits.QUERY_DEPTH:
            raise too_large("depth", limits.QUERY_DEPTH)
        for node in selections.selections:
            self._cost += _ROOT_COST if isinstance(node, FieldNode) and len(path) == 1 else 1
            if self._cost > limits.QUERY_COST:
                raise too_large(f"cost (a root field costs {_ROOT_COST}, and any other 1)", limits.QUERY_COST)
            if isinstance(node, FieldNode):
                here = (*path, node.name.value)
                self._repeats[here] += 1
                # A field under __schema runs for every type, on the slow executor.
                most = _SCHEMA_ALIASES if "__schema" in here and here[-1] != "__typename" else limits.QUERY_ALIASES
                if self._repeats[here] > most:
                    raise too_large(f"aliases and repeats of {node.name.value}", most)
                if node.selection_set:
                    self.charge(node.selection_set, here, inside)
            elif isinstance(node, InlineFragmentNode):
                self.charge(node.selection_set, path, (*inside, ""))
            elif isinstance(node, FragmentSpreadNode):
                fragment = self._fragments.get(node.name.value)
                if fragment and node.name.value not in inside:
                    self.spread.add(id(fragment))
                    self.charge(fragment.selection_set, path, (*inside, node.name.value))


def _check_brackets(document: DocumentNode) -> None:
    """Values and list types nest too, and all that reads them later is recursive."""
    most, depth = 2 * limits.QUERY_DEPTH + limits.JSON_DEPTH, 0
    token = document.loc.start_token if document.loc else None
    while token:
        depth += _NESTING.get(token.kind, 0)
        if depth > most:
            raise too_large("depth of brackets", most)
        token = token.next


def check_budget(document: DocumentNode) -> None:
    _check_brackets(document)
    budget = _Budget(document)
    definitions = [each for each in document.definitions if isinstance(each, ExecutableDefinitionNode)]
    for number, definition in enumerate(definitions):
        if isinstance(definition, OperationDefinitionNode):
            budget.charge(definition.selection_set, (str(number),), ())
    for number, definition in enumerate(definitions):
        if isinstance(definition, FragmentDefinitionNode) and id(definition) not in budget.spread:
            budget.charge(definition.selection_set, (str(number), ""), (definition.name.value,))
