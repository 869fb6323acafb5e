"""The catalogue of a game from outside. No test of kifu's has seen its files, so a fault in one must do no harm."""

import logging
import re
from collections import Counter
from gettext import GNUTranslations, NullTranslations
from importlib.resources.abc import Traversable
from io import BytesIO
from typing import Any

from babel.messages import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from domain import language
from domain.game import Game

logger = logging.getLogger("kifu")

MARK = "\ue000"
MARKED = "x-marked"
"""A language for checks: English with MARK before each text, which shows where a translated text ends up."""

# A lone brace counts too, since `str.format` refuses it.
_PLACEHOLDER = re.compile(r"\{\{|\}\}|(\{[^{}]*\}|[{}]|%\(\w+\)\w|%[sd])")
_UNNAMED = ("{}", "{:", "{!", "%s", "%d")
_COUNTS_TRIED = 200

_by_package: dict[str, "Catalogue"] = {}


class Catalogue(language.Catalogue):
    """The translations of one package: a file such as `locales/fr.po` for each language. Nothing needs compiling.

    A text comes back in English if it has no translation, if that has other placeholders, or if its file is broken.
    """

    def __init__(self, package: str) -> None:
        super().__init__(package)
        _by_package[package] = self

    def faults(self) -> list[str]:
        """A sentence for each broken file, and for each translation that has other placeholders than its English."""
        return [fault for name in self.languages for fault in _compile(self._files[name])[1]]

    def _load(self, language: str) -> NullTranslations:
        if language == MARKED:
            return _Marking()
        file = self._files.get(language) or self._files.get(language.partition("-")[0])
        translations, faults = _compile(file) if file else (NullTranslations(), [])
        for fault in faults:
            logger.warning("%s Readers get English instead.", fault)
        return translations


def catalogues_of(game: Game[Any]) -> list[Catalogue]:
    """Those of the packages that hold the game's class and its bases."""
    modules = [f"{kind.__module__}." for kind in type(game).__mro__]
    return [each for package, each in _by_package.items() if any(name.startswith(f"{package}.") for name in modules)]


def languages_of(game: Game[Any]) -> list[str]:
    """English, and each language that the game's texts have a catalogue for."""
    return sorted({language.ENGLISH}.union(*(each.languages for each in _sources_of(game))))


def translated(game: Game[Any], text: str) -> str:
    """A text that the game has marked with `N_`, in the current language."""
    translations = (each.gettext(text) for each in _sources_of(game))
    return next((each for each in translations if each != text), text)


def _sources_of(game: Game[Any]) -> list[language.Catalogue]:
    """A built-in game, and any game that extends one, has its texts in kifu's own catalogue."""
    built_in = any(kind.__module__.startswith("domain.games.") for kind in type(game).__mro__)
    return [*catalogues_of(game), *([language.OWN_CATALOGUE] if built_in else [])]


class _Marking(NullTranslations):
    def gettext(self, message: str) -> str:
        return MARK + message

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return MARK + super().ngettext(msgid1, msgid2, n)

    def pgettext(self, context: str, message: str) -> str:
        return MARK + message


def _compile(file: Traversable) -> tuple[NullTranslations, list[str]]:
    """The sound translations of a file, and a sentence for each fault."""
    try:
        entries = read_po(BytesIO(file.read_bytes()), abort_invalid=True)
        misfits = [each for each in entries if each.id and not each.fuzzy and not _fits(each)]
        for each in misfits:
            entries.delete(each.id, each.context)
        compiled = BytesIO()
        write_mo(compiled, entries)
        translations = GNUTranslations(BytesIO(compiled.getvalue()))
        for count in range(_COUNTS_TRIED):  # The file's rule for plurals is a formula, which may fail.
            translations.plural(count)  # type: ignore[attr-defined]
    except Exception as error:
        return NullTranslations(), [f"{file} cannot be read: {str(error).rstrip('.')}."]
    texts = (_forms(each.id)[0] for each in misfits)
    return translations, [f"In {file}, the translation of {text!r} has other placeholders." for text in texts]


def _fits(entry: Message) -> bool:
    """A form may leave out a placeholder only if an English form does, as a singular may leave out its count."""
    english = [_placeholders(text) for text in _forms(entry.id)]
    needed, offered = english[0] & english[-1], english[0] | english[-1]
    return all(needed <= _placeholders(text) <= offered for text in _forms(entry.string) if text)


def _forms(text: Any) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def _placeholders(text: str) -> Counter[str]:
    """Each placeholder, and how many values it needs. One with a name needs only one, however often it stands."""
    found = Counter(filter(None, _PLACEHOLDER.findall(text)))
    return Counter({each: count if each.startswith(_UNNAMED) else 1 for each, count in found.items()})
