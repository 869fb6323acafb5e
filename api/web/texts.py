"""The web client's own texts in each language, from the gettext catalogues in `locales`."""

from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale
from babel.messages.pofile import read_po
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from api.wire import encode
from domain.language import ENGLISH

_FILES = {file.stem.replace("_", "-").lower(): file for file in Path(__file__).with_name("locales").glob("*.po")}
_LANGUAGES = (ENGLISH, *sorted(_FILES))
_COUNTS = 200
"""In every language, a larger count has the plural form of 100 plus its last two digits."""


async def serve_texts(request: Request) -> Response:
    """The texts in the first language of `wanted` that the client has. That is a list of tags, with commas."""
    tags = request.query_params.get("wanted", "").lower().split(",")
    known = (each for tag in tags for each in (tag, tag.partition("-")[0]) if each in _LANGUAGES)
    texts = await run_in_threadpool(_texts, next(known, ENGLISH))
    return Response(texts, headers={"Cache-Control": "no-cache"}, media_type="application/json")


@cache
def _texts(language: str) -> bytes:
    """A text with plural forms is listed under its English singular."""
    texts, form_of = {}, c2py("n != 1")
    if language in _FILES:
        with _FILES[language].open("rb") as file:
            catalogue = read_po(file)
        form_of = c2py(catalogue.plural_expr)
        for message in catalogue:
            if message.id and not message.fuzzy:
                english = message.id if isinstance(message.id, str) else message.id[0]
                texts[f"{message.context}|{english}" if message.context else english] = message.string
    return encode(
        {
            "language": language,
            "languages": {tag: Locale.parse(tag, sep="-").get_display_name() for tag in _LANGUAGES},
            "pluralForms": [form_of(count) for count in range(_COUNTS)],
            "texts": texts,
        }
    )
