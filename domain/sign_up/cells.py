"""What the text of one cell looks like."""

import re
import unicodedata

from domain.sign_up.spelling import mended

# Each part is bounded, so that a search takes linear time.
EMAIL = re.compile(r"(?:mailto:)?[\w.+'%-]{1,64} ?[@＠][\w-]{1,63}(?:\.[\w-]{1,63}){0,6}[.,][^\W\d_]{2,24}")
_EMAIL_IN_BRACKETS = re.compile(rf"[<(\[]?(?:{EMAIL.pattern})[>)\]]?")
_LAST_PHONE = re.compile(r" \(?[+0](?:[ ()/-]{0,2}\d){8,14}\)? {0,9}$")
_AROUND_A_NAME = '\t ;|,"-–:/'
# Half an email address counts too.
_LINK = re.compile(r"https?://|www\.|\w\w@\w\w\w", re.IGNORECASE)
_PHONE = re.compile(r"(?<![\w#])(?<!\w-)\d(?:[ ()./-]{0,2}\d){6}")
_DATE_OR_TIME = re.compile(r"\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\b\d{1,2}:\d\d\b")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_ACCENT = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans("łøđı", "lodi")
_LONGEST_READ = 200


def words(text: str) -> list[str]:
    """The words and numbers at the start of a text, without letter case, accents or punctuation."""
    return _WORD.findall(folded(_CAMEL_HUMP.sub(" ", mended(text[:_LONGEST_READ]))))


def folded(text: str) -> str:
    """Without letter case or accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


def vocabulary(text: str) -> frozenset[str]:
    """The words of a text, in the form in which `words` gives them."""
    return frozenset(folded(text).split())


def is_wide(text: str) -> bool:
    """Whether it starts with a Chinese, Japanese or Korean character."""
    return bool(text) and unicodedata.east_asian_width(text[0]) == "W"


def without_contacts(text: str) -> str:
    """Takes away the email address and the phone number beside a name."""
    pieces = _EMAIL_IN_BRACKETS.split(text) if has_email(text) else [text]
    # What follows an address is another cell, such as a club. With two addresses, it may be another player.
    rest = next(filter(str.strip, pieces), "") if len(pieces) < 3 else text
    rest = _LAST_PHONE.sub("", rest)
    return rest.strip(_AROUND_A_NAME) if rest != text and any(map(str.isalpha, rest)) else text


def has_email(text: str) -> bool:
    return ("@" in text or "＠" in text) and bool(EMAIL.search(text[:_LONGEST_READ]))


def has_other_data(text: str) -> bool:
    """Whether it holds a link, a phone number, a date or a time."""
    return any(pattern.search(text[:_LONGEST_READ]) for pattern in (_LINK, _PHONE, _DATE_OR_TIME))


def is_data(text: str) -> bool:
    """Whether it is an email address, a number, a date or the like, with no name beside it."""
    text = text[:_LONGEST_READ].strip()
    if has_email(text):
        return not any(map(str.isalpha, EMAIL.sub("", text)))
    return bool(text) and (has_other_data(text) or not any(map(str.isalpha, text)))


def tidy(text: str, most: int) -> str:
    """One short line, to show."""
    line = " ".join(mended(text[: 4 * most]).split())
    return line if len(line) <= most else line[: most - 1] + "…"
