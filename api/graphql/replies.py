"""Picks a selection from a reply. A large one is priced, and leaves the event loop."""

from typing import Any

import msgspec

from api.graphql.compiler import Selection
from api.graphql.fields import Context, coded
from api.large_json import GAP, encoded_in_parts, encoded_record, with_gaps_filled
from api.operation import counted
from api.wire import encode
from domain.match.record import Record
from domain.refusal import Code, Refusal
from services import limits, paging
from services.rates import prices

_FIELDS_ON_THE_LOOP = 20_000
_RECORD_PAGE = paging.connection_of(Record)


async def selected(selection: Selection, reply: object, context: Context, *, priced: bool) -> Any:
    """The part of the reply that the selection names. Raises GraphQLError.

    A record comes as encoded bytes, and anything else is ready for `encode`.
    """
    if isinstance(reply, Record):
        return await encoded_record(reply, context.app.log.work)
    if isinstance(reply, _RECORD_PAGE):
        return await _with_records_encoded(selection.select(reply), set(), context)
    selection = selection.by_type.get(type(reply).__name__, selection)
    # A reply with a match has no list that is long enough to matter.
    fields = 0 if selection.uses_frames else selection.fields * _list_items(reply)
    if fields <= _FIELDS_ON_THE_LOOP:
        return selection.select(reply)
    try:
        if fields > limits.REPLY_FIELDS:
            raise Refusal(
                Code.TOO_LARGE, f"A reply may have {limits.REPLY_FIELDS} fields. Select fewer.", key="reply-too-large"
            )
        if priced:
            await context.app.throttle.work(context.caller, prices.of_reply(fields))
    except Refusal as refusal:
        context.note_wait(refusal)
        raise coded(counted(refusal)) from None
    return await context.app.log.work.run(lambda: encoded_in_parts(selection.select(reply)))


async def _with_records_encoded(picked: Any, seen: set[str], context: Context) -> Any:
    """A record is paid for once, so aliases must not multiply it."""
    if isinstance(picked, Record):
        if picked.id in seen:
            reason = "A page may hold each record once. Select `node` only once."
            raise coded(counted(Refusal(Code.TOO_LARGE, reason, key="record-repeated")))
        seen.add(picked.id)
        return msgspec.Raw(await encoded_record(picked, context.app.log.work))
    if isinstance(picked, dict):
        return {key: await _with_records_encoded(value, seen, context) for key, value in picked.items()}
    if isinstance(picked, list):
        return [await _with_records_encoded(value, seen, context) for value in picked]
    return picked


async def whole_reply(data: dict[str, Any], errors: list[Any], context: Context) -> bytes:
    """The encoded reply, from what `selected` gave for each root field."""
    records = [value for value in data.values() if isinstance(value, bytes)]
    if not records:
        return encoded_reply(data, errors, context)
    outline = {key: GAP if isinstance(value, bytes) else value for key, value in data.items()}
    return await with_gaps_filled(encoded_reply(outline, errors, context), records, context.app.log.work)


def encoded_reply(data: Any, errors: list[Any], context: Context) -> bytes:
    reply = {"data": data}
    if errors:
        reply["errors"] = errors
    if context.absent:
        reply["extensions"] = {"absent": context.absent}
    return encode(reply)


def _list_items(value: object) -> int:
    """The items of the outermost lists."""
    if isinstance(value, msgspec.Struct):
        return sum(map(_list_items, msgspec.structs.astuple(value)))
    return len(value) if isinstance(value, list | tuple) else 0
