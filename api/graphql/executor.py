"""Runs GraphQL requests from cached, compiled plans. Introspection and long documents go to a thread."""

from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing
from functools import partial
from typing import Any, TypeVar

import msgspec
import strawberry
from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    GraphQLError,
    GraphQLNonNull,
    OperationDefinitionNode,
    SelectionSetNode,
    execute_sync,
    get_argument_values,
    get_operation_ast,
    get_variable_values,
    parse,
    validate,
)

from api.graphql.budget import check_budget, too_large
from api.graphql.compiler import Compiler, Selection
from api.graphql.fields import Context, coded, resolve
from api.graphql.frames import Frames
from api.graphql.introspection import with_deprecated_arguments
from api.graphql.node import with_node
from api.graphql.persisted import PersistedQueries, PersistedQuery, unknown_hash
from api.graphql.replies import encoded_reply, selected, whole_reply
from api.graphql.text_variables import TextVariables, text_variables, variables_of
from api.operation import Kind, Operation, counted
from api.wire import encode, refusal_for
from domain.refusal import Refusal, invalid
from services import limits
from services.rates import prices
from services.recent import Recent
from services.work.fair_queue import current_owner

T = TypeVar("T")

_CACHED_CHARACTERS = 500_000
_CHARACTERS_ON_THE_LOOP = 1000


class Extensions(msgspec.Struct, rename="camel"):
    persisted_query: PersistedQuery | None = None


class Request(msgspec.Struct, rename="camel"):
    query: str | None = None
    """It may be left out of a persisted query."""
    variables: dict[str, Any] | None = None
    operation_name: str | None = None
    extensions: Extensions | None = None

    def __post_init__(self) -> None:
        if self.query is None and self.persisted is None:
            raise ValueError("Object missing required field `query`")

    @property
    def persisted(self) -> PersistedQuery | None:
        return self.extensions.persisted_query if self.extensions else None


class Rejected(Exception):
    """The request cannot run at all."""

    def __init__(self, errors: list[GraphQLError]) -> None:
        self.errors = [error.formatted for error in errors]


def _malformed(errors: list[GraphQLError]) -> Rejected:
    refusal = counted(invalid("", key="bad-document"))
    for error in errors:
        error.extensions = coded(refusal).extensions
    return Rejected(errors)


class _Root(msgspec.Struct):
    key: str
    node: FieldNode
    field: Any
    operation: Operation | None
    """None for __typename."""
    selection: Selection
    variables: dict[str, str] = {}
    """From an argument to the variable that gives it."""

    def select(self, reply: Any) -> Any:
        return self.selection.select(reply)


class _Introspection(msgspec.Struct):
    key: str
    node: FieldNode
    document: DocumentNode
    """The request's, with this root field alone."""


_Roots = list[_Root | _Introspection]


class _Document(msgspec.Struct):
    text: str
    tree: DocumentNode


class _Compiled(msgspec.Struct):
    kind: Kind
    roots: _Roots
    runs_a_field: bool
    text_variables: TextVariables | None


class Plan(msgspec.Struct):
    request: Request
    kind: Kind
    roots: _Roots
    variables: Any
    """As graphql-core has coerced them, or None if the request's own are all valid text."""


class _Meter:
    """Counts the planning of one request against its caller's rate, at most once."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._is_counted = False

    async def count(self) -> None:
        if not self._is_counted:
            self._is_counted = True
            await _count_request(self._context)


class Executor:
    def __init__(self, schema: strawberry.Schema, operations: list[Operation]) -> None:
        self.schema = schema
        self._types = schema._schema
        self._operations = {(each.kind, each.name): each for each in with_node(operations)}
        self._frames = Frames()
        self._documents: Recent[str, _Document] = Recent(_CACHED_CHARACTERS, lambda document: len(document.text))
        self._compiled: Recent[tuple[Any, ...], _Compiled] = Recent(200)
        self._persisted = PersistedQueries()

    async def metered_plan(self, request: Request, context: Context) -> Plan:
        """Like `plan`, on the caller's share.

        Each root field counts as a request when it runs. Planning counts as one more if the worker had to read or
        compile the document, and also if no root field will run. So no request is free, however short its hash.
        """
        current_owner.set(context.caller.owner)
        meter = _Meter(context)
        try:
            compiled, variables = await self._cached(request, context, meter)
        except (Rejected, Refusal):
            await meter.count()
            raise
        if not compiled.runs_a_field:
            await meter.count()
        return Plan(request, compiled.kind, compiled.roots, variables)

    async def _cached(self, request: Request, context: Context, meter: _Meter) -> tuple[_Compiled, Any]:
        """The compiled operation, and the variables of its plan."""
        query, persisted, owner = request.query or "", request.persisted, context.caller.owner
        if persisted and query:
            persisted.require_hash_of(query)
        elif persisted:
            query = self._persisted.find(persisted, owner) or ""
            if not query:
                raise Rejected([unknown_hash()])

        document = self._documents.use(query)
        if document is None:
            await meter.count()
            document = await _made_once(self._documents, query, partial(self._read, query), query, context)
        if persisted and request.query:
            self._persisted.keep(persisted, query, owner)
        # A subscription holds its request for life. So all of them share one copy of the text.
        request.query = document.text

        compiled = self._compiled.use((query, request.operation_name))
        if compiled and compiled.text_variables and compiled.text_variables.are_valid(request.variables or {}):
            return compiled, None

        definition, variables, switches = self._choose(document.tree, request)
        key = (query, request.operation_name, *switches)
        compiled = self._compiled.use(key)
        if compiled is None:
            await meter.count()
            compile = partial(self._compile, document.tree, definition, switches)
            compiled = await _made_once(self._compiled, key, compile, query, context)
        return compiled, variables

    def plan(self, request: Request) -> Plan:
        """Check and compile a request, with no cache. Raises Rejected."""
        tree = self._read(request.query or "").tree
        definition, variables, switches = self._choose(tree, request)
        compiled = self._compile(tree, definition, switches)
        return Plan(request, compiled.kind, compiled.roots, variables)

    async def execute(self, plan: Plan, context: Context) -> bytes:
        data: dict[str, Any] = {}
        errors = []
        for root in plan.roots:
            try:
                if isinstance(root, _Introspection):
                    data[root.key] = await self._introspect(root, plan, context)
                else:
                    reply = await self._resolve(root, plan, context)
                    data[root.key] = await selected(root.selection, reply, context, priced=plan.kind is Kind.QUERY)
            except GraphQLError as error:
                data[root.key] = None
                errors.append(_located(error, root).formatted)
                # The whole reply is null now, so a later mutation would take effect unseen.
                if isinstance(root, _Introspection) or isinstance(root.field.type, GraphQLNonNull):
                    return encoded_reply(None, errors, context)
        return await whole_reply(data, errors, context)

    async def execute_plainly(self, request: Request, context: Context) -> bytes:
        """Run a request on strawberry's own executor. The tests hold `execute` to its output."""
        await _count_request(context)
        name = request.operation_name or None
        result = await self.schema.execute(request.query, request.variables, context, operation_name=name)
        return encoded_reply(result.data, [error.formatted for error in result.errors or ()], context)

    async def subscribe(self, plan: Plan, context: Context) -> AsyncGenerator[bytes]:
        """Each result as JSON. It ends only by raising Rejected."""
        root = plan.roots[0] if plan.roots else None
        if not isinstance(root, _Root):
            raise _malformed([GraphQLError("A subscription must select one field.")])
        start = b'{"data":{%s:' % encode(root.key)
        try:
            async with aclosing(await self._resolve(root, plan, context)) as items:
                async for item in items:
                    if item is not None:
                        yield b"%s%s}}" % (start, encode(await selected(root.selection, item, context, priced=False)))
        except Exception as error:
            raise Rejected(
                [_located(error if isinstance(error, GraphQLError) else coded(refusal_for(error)), root)]
            ) from None

    async def _resolve(self, root: _Root, plan: Plan, context: Context) -> Any:
        if root.operation is None:
            return None
        if plan.variables is None:
            sent = plan.request.variables or {}
            arguments = {argument: sent[name] for argument, name in root.variables.items() if name in sent}
            return await resolve(root.operation, context, arguments)
        try:
            arguments = get_argument_values(root.field, root.node, plan.variables)
        except GraphQLError as error:
            raise coded(counted(invalid(error.message, key="bad-argument"))) from None
        return await resolve(root.operation, context, arguments)

    async def _introspect(self, root: _Introspection, plan: Plan, context: Context) -> Any:
        await _count_request(context)
        try:
            await context.app.throttle.work(context.caller, prices.INTROSPECTION)
        except Refusal as refusal:
            context.note_wait(refusal)
            raise coded(counted(refusal)) from None
        run = partial(execute_sync, self._types, root.document, variable_values=plan.request.variables)
        result = await context.app.log.work.run(run)
        if result.errors:
            raise coded(counted(invalid(result.errors[0].message, key="bad-argument")))
        return result.data and result.data[root.key]

    def _choose(self, tree: DocumentNode, request: Request) -> tuple[OperationDefinitionNode, Any, dict[str, bool]]:
        """The operation to run, its variables, and those of them that are true, which @skip and @include may name."""
        definition = get_operation_ast(tree, request.operation_name or None)
        if definition is None:
            raise _malformed([GraphQLError("`operationName` must name exactly one operation of the document.")])
        variables = get_variable_values(self._types, definition.variable_definitions or (), request.variables or {}, 10)
        if isinstance(variables, list):
            raise _malformed(variables)
        return definition, variables, {name: True for name, value in variables.coerced.items() if value is True}

    def _read(self, query: str) -> _Document:
        try:
            if len(query) > limits.QUERY_CHARACTERS:
                raise too_large("characters", limits.QUERY_CHARACTERS)
            tree = _parse(query)
            check_budget(self._types, tree)
        except Refusal as refusal:
            raise Rejected([coded(counted(refusal))]) from None
        if errors := validate(self._types, tree, max_errors=10):
            raise _malformed(errors)
        return _Document(query, tree)

    def _compile(
        self, tree: DocumentNode, definition: OperationDefinitionNode, switches: Mapping[str, Any]
    ) -> _Compiled:
        fragments = {each.name.value: each for each in tree.definitions if isinstance(each, FragmentDefinitionNode)}
        compiler = Compiler(self._types, fragments, switches, self._frames)
        parent, kind = self._types.get_root_type(definition.operation), Kind(definition.operation.value)
        assert parent
        roots: _Roots = []
        for key, nodes in compiler.collect(parent, [definition.selection_set]).items():
            name = nodes[0].name.value
            if name == "__typename":
                roots.append(_Root(key, nodes[0], None, None, Selection(lambda _: parent.name, 1, uses_frames=False)))
            elif name.startswith("__"):
                alone = OperationDefinitionNode(
                    operation=definition.operation,
                    variable_definitions=definition.variable_definitions,
                    selection_set=SelectionSetNode(selections=tuple(nodes)),
                )
                document = with_deprecated_arguments(DocumentNode(definitions=(alone, *fragments.values())))
                roots.append(_Introspection(key, nodes[0], document))
            else:
                field = parent.fields[name]
                selection = compiler.compile(field.type, nodes)
                roots.append(
                    _Root(key, nodes[0], field, self._operations[kind, name], selection, variables_of(nodes[0], field))
                )
        runs_a_field = any(isinstance(root, _Introspection) or root.operation for root in roots)
        return _Compiled(kind, roots, runs_a_field, text_variables(definition, (root.node for root in roots)))


async def _made_once(cache: Recent[Any, T], key: object, make: Callable[[], T], query: str, context: Context) -> T:
    """Fill a gap in the cache with a function that goes through the whole document: in a thread, if that may take long.

    After a restart a crowd sends one document at once. All of them get the same result, and so share its frames.
    """
    # Fragments let a short document repeat a field many times, and validation compares each pair.
    if len(query) > _CHARACTERS_ON_THE_LOOP or "..." in query:
        made = await context.app.log.work.run(lambda: cache.peek(key) or make())
    else:
        await context.app.gate.pause(context.caller.owner)
        made = cache.peek(key) or make()
    made = cache.peek(key) or made
    cache.keep(key, made)
    return made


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


def _located(error: GraphQLError, root: _Root | _Introspection) -> GraphQLError:
    return GraphQLError(error.message, [root.node], path=[root.key], extensions=error.extensions)
