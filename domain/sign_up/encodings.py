"""Turns a file's bytes into text, and says how sure that is."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from charset_normalizer import from_bytes

from domain.language import N_, _
from domain.refusal import Refusal, invalid, quoted
from domain.sign_up import spelling
from domain.sign_up.headings import is_heading_word

WESTERN = "cp1252"
# Of two that fit equally well, the earlier one is the guess.
_CODE_PAGES = {
    WESTERN: N_("Western European"),
    "cp1250": N_("Central European"),
    "cp1254": N_("Turkish"),
    "cp1257": N_("Baltic"),
    "mac_roman": N_("Western European"),
    "iso8859_2": N_("Central European"),
    "cp850": N_("Western European"),
    "cp852": N_("Central European"),
    "cp1253": N_("Greek"),
    "cp1255": N_("Hebrew"),
    "cp1251": N_("Cyrillic"),
    "koi8_r": N_("Cyrillic"),
    "cp866": N_("Cyrillic"),
    "cp1256": N_("Arabic"),
    "cp932": N_("Japanese"),
    "cp949": N_("Korean"),
    "gb18030": N_("Simplified Chinese"),
    "cp950": N_("Traditional Chinese"),
    "euc_jp": N_("Japanese"),
    "cp874": N_("Thai"),
}
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Python has these codecs too. No file is in one, and the first two take quadratic time.
_NOT_FOR_FILES = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")
# None of these is ever the second byte of a character.
_BETWEEN_CELLS = re.compile(rb'[\t\r\n,;"]+')
_LOWER_CYRILLIC = re.compile("[а-я]+")
_CELLS_JUDGED = 300
_BYTES_OF_A_CELL = 80
_HEADING_WORTH = 3
_CLEAR_LEAD = 2
_SAMPLE = 60


class Option(NamedTuple):
    """An encoding in which the file can be read."""

    name: str
    label: str
    sample: str


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_sure: bool = True
    options: tuple[Option, ...] = ()
    """The likeliest first. A Unicode file has none."""


class _Trial(NamedTuple):
    encoding: str
    cells: tuple[str, ...]
    words: int
    misspelt: int
    cost: int


def decode(file: bytes, encoding: str | None = None) -> Decoded:
    """A byte order mark wins over `encoding`. With neither, it is UTF-8 or the code page that fits best."""
    encoding = next((name for mark, name in _MARKS if file.startswith(mark)), encoding)
    if not encoding and (b"\0" in file[:8] or file[:200].count(0) > 3):
        encoding = "utf-16-le" if file[1::2].count(0) > file[::2].count(0) else "utf-16-be"
    if not encoding and _is_utf8(file):
        encoding = "utf-8"
    if encoding:
        text = _decode_as(file, encoding)
        is_unicode = codecs.lookup(encoding).name.startswith("utf")
        return Decoded(text, encoding, options=() if is_unicode else _options(_trials(file)))
    trials = _trials(file)
    best = trials[0].encoding
    return Decoded(file.decode(best), best, _is_clear(trials), _options(trials))


def wrong_encoding(encoding: str) -> Refusal:
    return invalid(
        _("The file is not {encoding} text. Save it as CSV UTF-8, or name its encoding.").format(encoding=encoding),
        key="roster-wrong-encoding",
    )


def _is_utf8(file: bytes) -> bool:
    """A few stray bytes spoil only the rows that they are in."""
    sound = file.decode("utf-8", "ignore")
    stray = len(file) - len(sound.encode())
    return len(sound) - len(sound.encode("ascii", "ignore")) >= 3 * stray


def _decode_as(file: bytes, encoding: str) -> str:
    codec = None
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(encoding).name
    if codec == "utf-8" and _is_utf8(file):
        return file.decode("utf-8", "replace")
    try:
        if codec and codec not in _NOT_FOR_FILES:
            return file.decode(codec)
    except LookupError:
        pass
    except ValueError:
        raise wrong_encoding(encoding) from None
    raise invalid(
        _("{encoding} is not a text encoding. Try cp1252 or cp932.").format(encoding=quoted(encoding)),
        key="no-such-encoding",
    )


def _trials(file: bytes) -> list[_Trial]:
    """Each different way to read the file, the best first. There is always one, since Mac Roman takes every byte."""
    foreign = dict.fromkeys(cell[:_BYTES_OF_A_CELL] for cell in _BETWEEN_CELLS.split(file) if not cell.isascii())
    # They are taken from all over the file, since one odd name at its end may be all that tells two pages apart.
    cells = list(foreign)[:: len(foreign) // _CELLS_JUDGED + 1]
    # charset-normalizer knows more encodings, but on a few names it cannot tell the common ones apart.
    suggested = [match.encoding for match in from_bytes(b"\n".join(cells), preemptive_behaviour=False)][:3]
    trials: dict[str, _Trial] = {}
    for encoding in (*_CODE_PAGES, *(each for each in suggested if not each.startswith("utf"))):
        with suppress(ValueError):
            if (text := file.decode(encoding)) not in trials:
                trials[text] = _trial(cells, encoding)
    return sorted(trials.values(), key=lambda trial: trial.cost)


def _trial(cells: list[bytes], encoding: str) -> _Trial:
    texts = tuple(cell.decode(encoding, "ignore") for cell in cells)
    words = set(spelling.foreign_words(" ".join(texts)))
    if encoding not in _CODE_PAGES:
        return _Trial(encoding, texts, len(words), misspelt=len(words), cost=len(words) or 1)
    spelled = [word for word in words if spelling.is_spelled(word, encoding)]
    misspelt = len(words) - len(spelled)
    evidence = sum(_HEADING_WORTH * is_heading_word(word) + spelling.is_east_asian_name(word) for word in spelled)
    # Hebrew and Arabic, read as Cyrillic, are names without a capital.
    lacks_capitals = bool(_LOWER_CYRILLIC.fullmatch("".join(spelled)))
    return _Trial(encoding, texts, len(words), misspelt, cost=misspelt + lacks_capitals - evidence)


def _is_clear(trials: list[_Trial]) -> bool:
    best, *others = trials
    lead = min((other.cost - best.cost for other in others), default=_CLEAR_LEAD)
    if best.encoding == WESTERN:
        # Nearly every Western word is also a possible word in some other code page.
        return not best.misspelt or (lead > 0 and 2 * best.misspelt <= best.words)
    return lead >= _CLEAR_LEAD and 4 * best.misspelt <= best.words


def _options(trials: list[_Trial]) -> tuple[Option, ...]:
    """Each sample begins with the cells in which the two likeliest encodings differ."""
    first, second = trials[0].cells, trials[:2][-1].cells
    shown = sorted(range(len(first)), key=lambda index: first[index] == second[index])[:3]
    return tuple(
        Option(
            name=trial.encoding,
            label=_(_CODE_PAGES[trial.encoding]) if trial.encoding in _CODE_PAGES else trial.encoding,
            sample=", ".join(trial.cells[index] for index in shown)[:_SAMPLE],
        )
        for trial in trials
    )
