"""The language that texts for people are written in, and the gettext catalogues that translate them.

The source is English. `_("…")` gives a text in the current language, which is English until someone sets another.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from typing import Any, ParamSpec, TypeVar

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

Arguments = ParamSpec("Arguments")
T = TypeVar("T")

ENGLISH = "en"

_current: ContextVar[str] = ContextVar("language", default=ENGLISH)
_known = {ENGLISH}
_UNTRANSLATED = NullTranslations()

current_language: Callable[[], str] = _current.get


def languages() -> list[str]:
    """English, and every language that a loaded catalogue has."""
    return sorted(_known)


def set_language(language: str) -> None:
    """For the rest of the current task, and for the tasks that it starts."""
    _current.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Texts that are made inside the block are in this language."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def in_language(language: str, function: Callable[..., T], *arguments: Any) -> T:
    """Call a function as `speaking` would. It costs almost nothing if that is the current language."""
    if _current.get() == language:
        return function(*arguments)
    token = _current.set(language)
    try:
        return function(*arguments)
    finally:
        _current.reset(token)


def cached_by_language(maxsize: int) -> Callable[[Callable[Arguments, T]], Callable[Arguments, T]]:
    """`functools.lru_cache` for a function whose result holds a translated text."""

    def decorate(function: Callable[Arguments, T]) -> Callable[Arguments, T]:
        @lru_cache(maxsize)
        def cached(language: str, /, *arguments: Any, **named: Any) -> T:
            return function(*arguments, **named)

        @wraps(function)
        def call(*arguments: Any, **named: Any) -> T:
            return cached(_current.get(), *arguments, **named)

        return call

    return decorate


class Catalogue:
    """The translations of one package: a file such as `locales/fr.po` for each language. Nothing needs compiling.

    A text that has no translation into the current language comes back in English.
    """

    def __init__(self, package: str) -> None:
        folder = files(package).joinpath("locales")
        found = folder.iterdir() if folder.is_dir() else ()
        self._files = {
            file.name.removesuffix(".po").replace("_", "-").lower(): file for file in found if file.name.endswith(".po")
        }
        self.languages = sorted(self._files)
        self._loaded: dict[str, NullTranslations] = {}
        _known.update(self._files)

    def gettext(self, message: str) -> str:
        language = _current.get()
        # gettext keeps a file's header under the empty text.
        return message if language == ENGLISH or not message else self._into(language).gettext(message)

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        """The form that goes with the count, by the language's own rule."""
        return self._into(_current.get()).ngettext(singular, plural, count)

    def pgettext(self, context: str, message: str) -> str:
        """For an English text with several meanings. The context tells them apart."""
        return self._into(_current.get()).pgettext(context, message)

    def _into(self, language: str) -> NullTranslations:
        if language not in self._loaded:
            self._loaded[language] = self._load(language)
        return self._loaded[language]

    def _load(self, language: str) -> NullTranslations:
        file = self._files.get(language) or self._files.get(language.partition("-")[0])
        if file is None:
            return _UNTRANSLATED
        compiled = BytesIO()
        write_mo(compiled, read_po(BytesIO(file.read_bytes())))
        return GNUTranslations(BytesIO(compiled.getvalue()))


def N_(message: str) -> str:
    """Marks a text for the catalogue, and leaves it in English. Pass it to `_` where it is shown."""
    return message


OWN_CATALOGUE = Catalogue("domain")
_, ngettext, pgettext = OWN_CATALOGUE.gettext, OWN_CATALOGUE.ngettext, OWN_CATALOGUE.pgettext


def all_of(parts: Iterable[str]) -> str:
    """`a, b and c`. It takes at least one part."""
    *rest, last = parts
    return _("{others} and {last}").format(others=", ".join(rest), last=last) if rest else last


def one_of(parts: Iterable[str]) -> str:
    """`a, b or c`. It takes at least one part."""
    *rest, last = parts
    return _("{others} or {last}").format(others=", ".join(rest), last=last) if rest else last
