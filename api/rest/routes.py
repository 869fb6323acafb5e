"""A route for each operation."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from api.large_json import encoded_record
from api.negotiation import Negotiation
from api.operation import File, Kind, Operation
from api.rest.download import Download
from api.rest.event_stream import EventStream
from api.rest.match_messages import MatchMessages
from api.rest.patch_option import PatchOption, takes_patch
from api.rest.problem import refuse
from api.rest.record_lines import NDJSON, record_lines
from api.wire import address_of, encode, read_body, read_object, refusal_for, with_root_path
from domain.forms import read_form
from domain.match.record import Record
from domain.refusal import invalid, quoted
from services.bootstrap import Services
from services.history.records import RecordDownload
from services.matches.shapes import Match
from services.tournaments.archives import ZIP, ArchiveDownload

_PRIVATE = {"Cache-Control": "no-store"}


def rest_routes(app: Services, operations: Iterable[Operation], negotiation: Negotiation) -> list[BaseRoute]:
    by_path: dict[str, dict[str, Operation]] = {}
    for operation in operations:
        by_path.setdefault(operation.path, {})[operation.method] = operation
    messages = MatchMessages()
    routes: list[BaseRoute] = []
    for path, methods in by_path.items():
        route = Route(path, _endpoint(app, messages, methods), methods=list(methods))
        routes.append(negotiation.for_rest(route) if any(map(is_revalidated, methods.values())) else route)
    return routes


def is_revalidated(operation: Operation) -> bool:
    """Whether its reply has an ETag: it is read with GET, and is not streamed."""
    return operation.method == "GET" and operation.kind is Kind.QUERY and not operation.download


def _endpoint(
    app: Services, messages: MatchMessages, methods: dict[str, Operation]
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            return await _serve(app, messages, methods.get(request.method) or methods["GET"], request)
        except Exception as error:
            return refuse(refusal_for(error))

    return endpoint


async def _serve(app: Services, messages: MatchMessages, operation: Operation, request: Request) -> Response:
    headers, address = request.headers, address_of(request)
    sent = _without_clash((name, value.strip()) for name, value in request.query_params.multi_items() if value.strip())
    streams = operation.kind is Kind.SUBSCRIPTION
    if streams and (ticket := sent.pop("ticket", None)):
        caller = await app.access.ticket_holder(ticket, address)
    else:
        caller = await app.access.caller(headers.get("authorization"), address)
    caller = with_root_path(caller, request)
    if operation.method != "GET":
        async with app.throttle.reading(caller.player, address):
            if sent:
                raise invalid(
                    f"A POST takes its arguments as a JSON body. Move {quoted(min(sent))} there from the URL.",
                    key="arguments-in-url",
                )
            sent = read_object(await read_body(request))
    numbered = streams and "after" in operation.form.__struct_fields__
    if numbered and (last := headers.get("last-event-id", "").strip()):
        sent["after"] = last
    key = headers.get("idempotency-key")
    sent = _without_clash((*sent.items(), *request.path_params.items()))
    encode_item = _item_encoder(messages, operation, sent) if streams else encode
    reply = await operation.call(app, caller, sent, key, from_text=operation.method == "GET", downloads=True)
    if streams:
        quota = app.throttle.socket(caller.player, address)
        return EventStream(reply, numbered, quota, app.settings.heartbeat, encode_item)
    if isinstance(reply, RecordDownload):
        return Download(record_lines(reply, app.log.work), _download(f"kifu-records-{reply.player}.ndjson"), NDJSON)
    if isinstance(reply, ArchiveDownload):
        return Download(reply.chunks, _download(reply.name), ZIP)
    if isinstance(reply, File):
        return Response(reply.content, operation.status, _download(reply.name), reply.media_type)
    if isinstance(reply, Record):
        content = await encoded_record(reply, app.log.work)
        return Response(content, operation.status, _download(f"kifu-{reply.id}.json"), "application/json")
    return Response(encode(reply), operation.status, _PRIVATE, "application/json")


def _item_encoder(messages: MatchMessages, operation: Operation, sent: dict[str, Any]) -> Callable[[Any], bytes]:
    """How one stream encodes its items. It takes `patch` out of the arguments, where the operation has that option."""
    if takes_patch(operation):
        option = read_form(PatchOption, {"patch": sent.pop("patch", None)}, "the request", from_text=True)
        if option.patch:
            return messages.patching()
    return messages.whole if operation.output is Match else encode


def _without_clash(arguments: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A URL may name an argument twice, or one that the body names too. Picking one would be a guess."""
    sent: dict[str, Any] = {}
    for name, value in arguments:
        if sent.get(name) not in (None, value):
            raise invalid(f"The request gives {quoted(name)} two different values. Send one.", key="two-values")
        sent[name] = value
    return sent


def _download(name: str) -> dict[str, str]:
    safe = "".join(char if char.isascii() and (char.isalnum() or char in "-_.") else "_" for char in name)
    return {**_PRIVATE, "Content-Disposition": f'attachment; filename="{safe}"'}
