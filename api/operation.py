"""An operation is written once, and gives a REST route, a GraphQL field and their schemas."""

import hmac
import inspect
import time
from collections.abc import AsyncGenerator, Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from msgspec.structs import asdict, replace

from api.reach import Reach
from domain.canonical import digest, encode
from domain.forms import read_form
from domain.game import EventPayload, Game, MoveDetails, View
from domain.game_payloads import payload_types
from domain.match.payloads import MATCH_PAYLOAD_TYPES
from domain.refusal import Refusal, invalid
from domain.shape import Form, Shape, doc
from services import limits, metrics
from services.bootstrap import Services
from services.players.access import unknown_token
from services.players.caller import Caller
from services.players.scopes import Scope
from services.store.keys import Key
from services.work.fair_queue import current_owner

Handler = TypeVar("Handler", bound=Callable[..., Any])

MatchId = Annotated[str, doc("The match's id.")]
"""An operation whose reach is about a match has exactly one argument of this type."""

PRIVATE = object()
"""Annotate an argument with it if the log must not confirm a guess at it, as a keyed request's plain hash would."""


class Kind(Enum):
    QUERY = "query"
    MUTATION = "mutation"
    SUBSCRIPTION = "subscription"


class File(Shape, frozen=True):
    """A text file. REST sends it as a download."""

    name: Annotated[str, doc("A name to save it under.")]
    media_type: Annotated[str, doc("Its media type.")]
    content: Annotated[str, doc("Its text.")]


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def union_members(games: Iterable[Game[Any]]) -> dict[type, list[type]]:
    """The shapes that stand where an operation says View, MoveDetails or EventPayload."""
    games = list(games)
    server_types = [*MATCH_PAYLOAD_TYPES, *(each.output for each in OPERATIONS)]
    members: dict[type, list[type]] = {
        View: [game.view_type for game in games],
        MoveDetails: [game.details_type for game in games],
        EventPayload: [*MATCH_PAYLOAD_TYPES, *payload_types(games, beside=server_types)],
    }
    return {union: list(dict.fromkeys(kinds)) for union, kinds in members.items()}


class Operation:
    """Its handler takes the services, the caller and described arguments. Its docstring is its description."""

    def __init__(
        self,
        handler: Callable[..., Any],
        kind: Kind,
        route: str,
        reach: Reach,
        scopes: Sequence[Scope],
        *,
        status: int,
        name: str | None,
        download: Callable[..., Any] | None = None,
    ) -> None:
        self.handler = handler
        self.download = download
        """It takes the handler's arguments and gives a RecordDownload, which REST sends in place of a page."""
        self.kind = kind
        self.method, self.path = route.split()
        self.reach = reach
        self.scopes = scopes
        self.status = status
        self.id = camel(handler.__name__)
        self.name = name or self.id
        self.description = " ".join((handler.__doc__ or "").split())
        hints = get_type_hints(handler, include_extras=True)
        fields = [
            (each.name, hints[each.name], msgspec.NODEFAULT if each.default is each.empty else each.default)
            for each in list(inspect.signature(handler).parameters.values())[2:]
        ]
        title = self.id[0].upper() + self.id[1:]
        self.form: Any = msgspec.defstruct(f"{title}Request", fields, bases=(Form,), frozen=True, kw_only=True)
        self.output = hints["return"]
        if get_origin(self.output) is AsyncGenerator:
            item = get_args(self.output)[0]
            self.output = (get_args(item) or (item,))[0]
        self._private_arguments = {name for name, kind, _ in fields if PRIVATE in getattr(kind, "__metadata__", ())}
        self._match_argument = None
        if reach.is_about_a_match:
            (self._match_argument,) = (argument for argument, kind, _ in fields if kind is MatchId)
        self._latency = metrics.LATENCY.labels(self.id)

    async def call(
        self,
        app: Services,
        caller: Caller,
        sent: Mapping[str, Any],
        key: str | None = None,
        from_text: bool = False,
        *,
        downloads: bool = False,
    ) -> Any:
        """For a subscription, the reply is its generator. That may yield None to say that the caller is let in."""
        started = time.perf_counter()
        current_owner.set(caller.owner)
        passage = await app.gate.enter(caller.owner)
        try:
            await app.throttle.request(caller.player, caller.address)
            if self.reach.needs_token:
                caller.require_token()
            arguments = asdict(read_form(self.form, sent, "the request", from_text))
            match_id = arguments[self._match_argument] if self._match_argument else None
            caller = self.reach.admit(caller, self.scopes, writes=self.kind is Kind.MUTATION, match_id=match_id)
            if self.kind is Kind.MUTATION or self.reach.is_about_a_match:
                # Beforehand, so that no move is stored whose receipt this node cannot sign.
                await app.keyring.require_ready()
            if key is not None and caller.player and self.kind is Kind.MUTATION:
                # The store lacks the key and a client lacks the store's secret, so neither can work out a new token.
                # It is the first secret, so that a retry across a rotation gets the same token.
                proof = caller.proof and hmac.digest(caller.proof, f"{app.secret} {key}".encode(), "sha256")
                caller = replace(caller, key=self._key(caller, key, arguments), proof=proof)
            if caller.spent and caller.spent != caller.request:
                raise unknown_token()
            handler = self.download if downloads and self.download else self.handler
            reply = handler(app, caller, **arguments)
            return reply if self.kind is Kind.SUBSCRIPTION else await reply
        finally:
            passage.leave()
            self._latency.observe(time.perf_counter() - started)

    def _key(self, caller: Caller, key: str, arguments: Mapping[str, Any]) -> Key:
        if not 1 <= len(key) <= limits.IDEMPOTENCY_KEY:
            raise invalid(
                f"An idempotency key must have 1 to {limits.IDEMPOTENCY_KEY} characters.", key="bad-idempotency-key"
            )
        # Only what differs from the defaults, so that a new argument in a later release changes no fingerprint.
        given = {
            field.name: arguments[field.name]
            for field in msgspec.structs.fields(self.form)
            if arguments[field.name] != field.default
        }
        for name in self._private_arguments.intersection(given):
            given[name] = hmac.digest(caller.proof, encode(given[name]), "sha256").hex()
        return Key(f"key:{caller.id}:{digest(key.encode())[:32]}", digest(encode([self.id, given])))


def counted(refusal: Refusal) -> Refusal:
    metrics.REFUSALS.labels(refusal.code).inc()
    return refusal


OPERATIONS: list[Operation] = []


def _register(
    kind: Kind,
    route: str,
    reach: Reach,
    scopes: Sequence[Scope],
    *,
    status: int = 200,
    name: str | None = None,
    download: Callable[..., Any] | None = None,
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        OPERATIONS.append(Operation(handler, kind, route, reach, scopes, status=status, name=name, download=download))
        return handler

    return register


def query(
    route: str, reach: Reach, *scopes: Scope, download: Callable[..., Any] | None = None
) -> Callable[[Handler], Handler]:
    """`route` is like `GET /v1/matches/{matchId}`, with arguments under their camelCase names.

    A scoped token needs one of `scopes`. With none listed, no scoped token reaches the operation.
    """
    return _register(Kind.QUERY, route, reach, scopes, download=download)


def mutation(route: str, reach: Reach, *scopes: Scope, status: int = 200) -> Callable[[Handler], Handler]:
    return _register(Kind.MUTATION, route, reach, scopes, status=status)


def subscription(route: str, reach: Reach, *scopes: Scope, name: str) -> Callable[[Handler], Handler]:
    """REST serves it as server-sent events. If it takes `after`, an item's cursor or version is its event id."""
    return _register(Kind.SUBSCRIPTION, route, reach, scopes, name=name)
