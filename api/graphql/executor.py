"""Runs GraphQL requests from cached, compiled plans. Introspection goes to strawberry's own executor."""

from collections.abc import AsyncGenerator, Mapping
from contextlib import aclosing
from typing import Any

import msgspec
import strawberry
from cachetools import LRUCache
from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    GraphQLError,
    GraphQLNonNull,
    OperationDefinitionNode,
    get_argument_values,
    get_operation_ast,
    get_variable_values,
    parse,
    validate,
)

from api.graphql.budget import check_budget, too_large
from api.graphql.compiler import Compiler
from api.graphql.fields import Context, coded, resolve
from api.graphql.frames import Frames, Select
from api.operation import Kind, Operation, counted
from api.wire import encode, refusal_for
from domain.refusal import Code, Refusal, invalid
from services import limits

_CACHED_CHARACTERS = 500_000


class Request(msgspec.Struct, rename="camel"):
    query: str
    variables: dict[str, Any] | None = None
    operation_name: str | None = None


class Rejected(Exception):
    """The request cannot run at all."""

    def __init__(self, errors: list[GraphQLError]) -> None:
        self.errors = [error.formatted for error in errors]


def _malformed(errors: list[GraphQLError]) -> Rejected:
    counted(invalid(""))
    for error in errors:
        error.extensions = {"code": Code.INVALID_INPUT.value}
    return Rejected(errors)


class _Root(msgspec.Struct):
    key: str
    node: FieldNode
    field: Any
    operation: Operation | None
    """None for __typename."""
    select: Select


class _Document(msgspec.Struct):
    tree: DocumentNode
    size: int


class Plan(msgspec.Struct):
    request: Request
    kind: Kind
    roots: list[_Root] | None
    """None for introspection."""
    variables: Any


class Executor:
    def __init__(self, schema: strawberry.Schema, operations: list[Operation]) -> None:
        self.schema = schema
        self._types = schema._schema
        self._operations = {(each.kind, each.name): each for each in operations}
        self._frames = Frames()
        self._documents: LRUCache[str, _Document] = LRUCache(_CACHED_CHARACTERS, lambda document: document.size)
        self._roots: LRUCache[tuple[Any, ...], list[_Root] | None] = LRUCache(200)

    async def metered_plan(self, request: Request, context: Context) -> Plan:
        """Reading a new document counts as a request, because one that is rejected reaches no operation."""
        if request.query not in self._documents:
            await _count_request(context)
        return self.plan(request)

    def plan(self, request: Request) -> Plan:
        tree = self._document(request.query)
        definition = get_operation_ast(tree, request.operation_name or None)
        if definition is None:
            raise _malformed([GraphQLError("`operationName` must name exactly one operation of the document.")])
        variables = get_variable_values(self._types, definition.variable_definitions or (), request.variables or {}, 10)
        if isinstance(variables, list):
            raise _malformed(variables)
        switches = {name: value for name, value in variables.coerced.items() if value is True}
        key = (request.query, request.operation_name, *switches)
        try:
            roots = self._roots[key]
        except KeyError:
            roots = self._roots[key] = self._compile(tree, definition, switches)
        return Plan(request, Kind(definition.operation.value), roots, variables)

    async def execute(self, plan: Plan, context: Context) -> bytes:
        if plan.roots is None:
            return await self.execute_plainly(plan.request, context)
        data: dict[str, Any] = {}
        errors = []
        for root in plan.roots:
            try:
                data[root.key] = root.select(await self._resolve(root, plan, context))
            except GraphQLError as error:
                data[root.key] = None
                errors.append(_located(error, root).formatted)
                # The whole reply is null now, so a later mutation would take effect unseen.
                if isinstance(root.field.type, GraphQLNonNull):
                    return _reply(None, errors, context)
        return _reply(data, errors, context)

    async def execute_plainly(self, request: Request, context: Context) -> bytes:
        await _count_request(context)
        name = request.operation_name or None
        result = await self.schema.execute(request.query, request.variables, context, operation_name=name)
        return _reply(result.data, [error.formatted for error in result.errors or ()], context)

    async def subscribe(self, plan: Plan, context: Context) -> AsyncGenerator[bytes]:
        """Each result as JSON. It ends only by raising Rejected."""
        if not plan.roots:
            raise _malformed([GraphQLError("A subscription must select one field.")])
        root = plan.roots[0]
        start = b'{"data":{%s:' % encode(root.key)
        try:
            async with aclosing(await self._resolve(root, plan, context)) as items:
                async for item in items:
                    if item is not None:
                        yield b"%s%s}}" % (start, encode(root.select(item)))
        except Exception as error:
            raise Rejected(
                [_located(error if isinstance(error, GraphQLError) else coded(refusal_for(error)), root)]
            ) from None

    async def _resolve(self, root: _Root, plan: Plan, context: Context) -> Any:
        if root.operation is None:
            return None
        try:
            arguments = get_argument_values(root.field, root.node, plan.variables)
        except GraphQLError as error:
            raise coded(counted(invalid(error.message))) from None
        return await resolve(root.operation, context, arguments)

    def _document(self, query: str) -> DocumentNode:
        if known := self._documents.get(query):
            return known.tree
        try:
            if len(query) > limits.QUERY_CHARACTERS:
                raise too_large("characters", limits.QUERY_CHARACTERS)
            tree = _parse(query)
            check_budget(tree)
        except Refusal as refusal:
            raise Rejected([coded(counted(refusal))]) from None
        if errors := validate(self._types, tree, max_errors=10):
            raise _malformed(errors)
        self._documents[query] = _Document(tree, len(query))
        return tree

    def _compile(
        self, tree: DocumentNode, definition: OperationDefinitionNode, switches: Mapping[str, Any]
    ) -> list[_Root] | None:
        fragments = {each.name.value: each for each in tree.definitions if isinstance(each, FragmentDefinitionNode)}
        compiler = Compiler(self._types, fragments, switches, self._frames)
        parent, kind = self._types.get_root_type(definition.operation), Kind(definition.operation.value)
        assert parent
        roots = []
        for key, nodes in compiler.collect(parent, [definition.selection_set]).items():
            name = nodes[0].name.value
            if name == "__typename":
                roots.append(_Root(key, nodes[0], None, None, lambda _: parent.name))
            elif name.startswith("__"):
                return None
            else:
                field = parent.fields[name]
                roots.append(
                    _Root(key, nodes[0], field, self._operations[kind, name], compiler.compile(field.type, nodes))
                )
        return roots


async def _count_request(context: Context) -> None:
    try:
        await context.app.throttle.request(context.caller.player, context.caller.address)
    except Refusal as refusal:
        context.note_wait(refusal)
        raise Rejected([coded(counted(refusal))]) from None


def _parse(query: str) -> DocumentNode:
    try:
        return parse(query, max_tokens=limits.QUERY_TOKENS)
    except GraphQLError as error:
        if "too deeply" in error.message:
            raise too_large("depth", limits.QUERY_DEPTH) from None
        if error.message.startswith("Syntax Error: Document contains more than"):
            raise too_large("tokens", limits.QUERY_TOKENS) from None
        raise _malformed([error]) from None


def _located(error: GraphQLError, root: _Root) -> GraphQLError:
    return GraphQLError(error.message, [root.node], path=[root.key], extensions=error.extensions)


def _reply(data: Any, errors: list[Any], context: Context) -> bytes:
    reply = {"data": data}
    if errors:
        reply["errors"] = errors
    if context.absent:
        reply["extensions"] = {"absent": context.absent}
    return encode(reply)
