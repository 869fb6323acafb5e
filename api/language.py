"""Chooses a request's language from `lang`. Accept-Language is ignored, because programs may read the English texts."""

import re
from collections.abc import Awaitable
from urllib.parse import unquote_plus

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from api.operation import counted
from api.rest.problem import refuse
from domain.language import ENGLISH, languages, set_language, speaking
from domain.refusal import Refusal, invalid, quoted

_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8}){0,6}")
_IN_SCOPE = "kifu.language"
_BAD_REQUEST = 4400


def chosen_language(tag: object) -> str | None:
    """The language for a tag such as `fr` or `fr_CA`, or None if the tag is missing or blank.

    It is the longest start of the tag that a catalogue has, or else English. Refuses what is no tag.
    """
    if tag is None or (isinstance(tag, str) and not tag.strip()):
        return None
    known = languages()
    tidy = tag.strip().lower().replace("_", "-").removesuffix(".utf-8") if isinstance(tag, str) else ""
    if not _TAG.fullmatch(tidy):
        reason = f"`lang` must be a language's tag, not {quoted(str(tag))}. This server has {', '.join(known)}."
        raise invalid(reason, key="bad-language")
    while tidy and tidy not in known:
        tidy = tidy.rpartition("-")[0]
    return tidy or ENGLISH


def language_of_url(connection: HTTPConnection) -> str | None:
    """The language that `lang` in the URL chose, if it had one. Routes never see the parameter itself."""
    return connection.scope.get(_IN_SCOPE)


class ChoosingLanguage:
    """Takes `lang` out of any URL, and serves the request in that language."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        try:
            language = _take_language(scope) if b"lang" in scope.get("query_string", b"") else None
        except Refusal as refusal:
            return _refuse(counted(refusal), scope, receive, send)
        if language is None:
            # A request may inherit the context of the one before it on its connection.
            set_language(ENGLISH)
            return self._app(scope, receive, send)
        return self._serve_in(language, scope, receive, send)

    async def _serve_in(self, language: str, scope: Scope, receive: Receive, send: Send) -> None:
        scope[_IN_SCOPE] = language
        header = (b"content-language", language.encode())

        async def naming_the_language(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = message.get("headers", ())
                if all(name != b"content-language" for name, _ in headers):
                    message["headers"] = [*headers, header]
            await send(message)

        with speaking(language):
            await self._app(scope, receive, naming_the_language)


def _take_language(scope: Scope) -> str | None:
    """Remove each `lang` from the query string, and leave its other bytes as they are."""
    pairs = [pair.partition(b"=") for pair in scope["query_string"].split(b"&")]
    tags = {unquote_plus(value.decode(errors="replace")) for name, _, value in pairs if name == b"lang"}
    scope["query_string"] = b"&".join(b"".join(pair) for pair in pairs if pair[0] != b"lang")
    chosen = set(filter(None, map(chosen_language, tags)))
    if len(chosen) > 1:
        raise invalid("The request gives 'lang' two different values. Send one.", key="two-values")
    return chosen.pop() if chosen else None


async def _refuse(refusal: Refusal, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await refuse(refusal)(scope, receive, send)
        return
    # A browser does not show a script why a handshake failed, but it does show the reason for a close.
    socket = WebSocket(scope, receive, send)
    await socket.accept(next(iter(scope.get("subprotocols", ())), None))
    await socket.close(_BAD_REQUEST, close_reason(f"{refusal.code}: {refusal.reason}"))


def close_reason(text: str) -> str:
    """As much of the text as fits the 123 bytes that a close frame has for it."""
    return text.encode()[:123].decode(errors="ignore")
