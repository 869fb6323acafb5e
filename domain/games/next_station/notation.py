"""An answer as text: `B3-B1 B1-D1 +double-draw`."""

import re
import unicodedata
from functools import lru_cache

from domain.games.next_station.events import Answer
from domain.games.next_station.pieces import DOUBLE_DRAW, DOUBLE_STATION, EXTENSION, JOKER, SWITCH
from domain.language import _
from domain.refusal import Refusal, illegal, quoted

PASS = "pass"
MAX_LENGTH = 200

_POWERS = {power.replace("-", ""): power for power in (JOKER, SWITCH, DOUBLE_DRAW, DOUBLE_STATION, EXTENSION)}
_STATION = r"[a-z][0-9]{1,2}"
# A gap before a digit stays, so that `B1 0` is never read as B10.
_SEPARATORS = re.compile(r"(?:\bto\b|[\s_,:+>\u2010-\u2015\u2192\u2212\u30fc\u200b\ufeff-])(?![0-9])")
_ANSWER = re.compile(rf"(?:{PASS}|((?:{_STATION}{_STATION})+))(?:({'|'.join(_POWERS)})({_STATION})?)?")


def write(answer: Answer) -> str:
    text = " ".join([f"{start}-{end}" for start, end in answer.tunnels]) or PASS
    if answer.power:
        text += f" +{answer.power}"
    return f"{text}:{answer.doubled}" if answer.doubled else text


@lru_cache(maxsize=4096)
def parse(move: str) -> Answer:
    """The answer as typed, its tunnels in either direction. Case, width and separators carry no meaning."""
    words = _SEPARATORS.sub("", unicodedata.normalize("NFKC", move).lower()) if len(move) <= MAX_LENGTH else ""
    found = _ANSWER.fullmatch(words)
    if not found or (found[3] and _POWERS[found[2]] != DOUBLE_STATION):
        raise _unreadable(move, words)
    stations = [station.upper() for station in re.findall(_STATION, found[1] or "")]
    tunnels = tuple(zip(stations[::2], stations[1::2], strict=True))
    return Answer(tunnels, _POWERS.get(found[2]), found[3] and found[3].upper())


def _unreadable(move: str, words: str) -> Refusal:
    if sum(words.count(power) for power in _POWERS) > 1:
        return illegal("R8", _("An answer names one power at most."), key="several-powers")
    if "+" in move:
        powers = ", ".join(f"+{power}" for power in _POWERS.values())
        # Translators: "pass" is notation, and stays as it is.
        reason = _("{move} is not an answer. Write the tunnels or pass, then one of {powers}.")
        return illegal("N4", reason.format(move=quoted(move), powers=powers), key="unreadable-answer")
    # Translators: "pass", "B3-B1" and "+joker" are notation, and stay as they are.
    reason = _("{move} is not an answer. Write pass, B3-B1, or with a power B3-B1 +joker.")
    return illegal("N4", reason.format(move=quoted(move)), key="unreadable-answer")
