"""Chooses a request's language from `lang`. Accept-Language is ignored, because programs may read the English texts."""

import re
from urllib.parse import unquote_plus

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.operation import counted
from api.rest.problem import refuse
from domain.language import ENGLISH, languages, set_language, speaking
from domain.refusal import Refusal, invalid, quoted

_TAG = re.compile(r"([a-z]{2,3})(-[a-z0-9]{1,8}){0,4}")


def chosen_language(tag: object) -> str:
    """The language for a tag such as `fr` or `fr_CA`: English if no catalogue has it. Refuses what is no tag."""
    tidy = str(tag).strip().lower().replace("_", "-") if tag is not None else ""
    if not tidy:
        return ENGLISH
    known = languages()
    if not (isinstance(tag, str) and (found := _TAG.fullmatch(tidy))):
        reason = f"`lang` must be a language's tag, not {quoted(str(tag))}. This server has {', '.join(known)}."
        raise invalid(reason, key="bad-language")
    return next((each for each in (tidy, found[1]) if each in known), ENGLISH)


class ChoosingLanguage:
    """Takes `lang` out of any URL, and serves the request in that language."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if b"lang" not in scope.get("query_string", b""):
            set_language(ENGLISH)
            return await self._app(scope, receive, send)
        pairs = [pair.partition(b"=") for pair in scope["query_string"].split(b"&")]
        tags = [unquote_plus(value.decode("latin-1")) for name, _, value in pairs if name == b"lang"]
        scope["query_string"] = b"&".join(b"".join(pair) for pair in pairs if pair[0] != b"lang")
        try:
            language = _one_language(tags)
        except Refusal as refusal:
            return await refuse(counted(refusal))(scope, receive, send)

        async def naming_the_language(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"content-language", language.encode())]
            await send(message)

        with speaking(language):
            return await self._app(scope, receive, naming_the_language)


def _one_language(tags: list[str]) -> str:
    chosen = {chosen_language(tag) for tag in tags if tag.strip()}
    if len(chosen) > 1:
        raise invalid("The request gives 'lang' two different values. Send one.", key="two-values")
    return chosen.pop() if chosen else ENGLISH
