"""Tells words as people spell them from words that were read in the wrong encoding.

A list of names is too short for letter frequencies. So these rules ask only whether some language could spell a word.
"""

import re
import unicodedata
from contextlib import suppress

_WORD = re.compile(r"[A-Za-z\x80-\x9f\xa1-\u2fff\u3001-\U0010ffff]+")
_OPENERS, _CLOSERS = "“‘«„¿¡（「【", "”“’»…®™°）」】：？！，。、"
_LONE_SIGNS = frozenset("€£¥§©×½–—•·²ºª№")
_APOSTROPHE = re.compile(r"(?<=\b[A-Za-z])[’´]|[’´](?=[A-Z]|s$)|(?<=\b[Qq]u)’|[・·]")

_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "àáâãçéêíóôõúü", "àèéìòóù", "àçèéíïòóúü", "æøåéóüäö", "áæðéíóöúýþ")
_EASTERN = (
    *("áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţșț"),
    *("âçğıİîöşûü", "ąčęėįšųūž", "āčēģīķļņšūž", "äõöüšž"),
)
_ALPHABETS = [frozenset(letters + letters.upper()) for letters in (*_WESTERN, *_EASTERN)]
_CONSONANT = "[bcdfghjklmnpqrstvwxz]"
# Where a letter does not stand in the languages that have it. Most are what another code page's letter turns into.
_MISPLACED = re.compile(
    "|".join(
        (
            rf"è(?!{_CONSONANT}{{1,3}}u?e|s$|$)|[aeè]è|iè$",
            r"[aeiou]æ|æ$|[aeiou]ø|ø[aou]",
            r"[ìù].|ò[aeiou]|à[bcdgkpz]",
            rf"ñ(?![aeiouáéíóú])|ã(?![oes]|$)|õ(?!e)|ç(?![aouãõâôéeiüöı]|$)|{_CONSONANT}[ëï]$|^ï",
            r"â(?![bcglmnpt])|ê(?![lmnstv]|$)|(?<![ao])î(?![lmnt])|(?<![ao])û(?![lrt])|œ(?![uibn])",
            r"(?<![nklvrh])ý|ý.",
            r"^(?!.*(?:[áéíóúæ]|ur$|son$)).*[ðþ]",
            rf"{_CONSONANT}[šž][bcdfghjmnrsxz]",
            rf"{_CONSONANT}ř{_CONSONANT}|ń[aeiou]|ăo|^[ĺůěąęń]",
            r"[^\x00-\x7f]{5}|^[^\x00-\x7f]{3,}$",
        )
    )
)
_CYRILLIC = re.compile(
    r"(?![ьъы])(?!.*[бвгджзклмнпрстфхцчшщ]й)(?!.*[аеиоуыэюя][ьъы])(?=.*[аеёиоуыэюяіїєъ])[а-яёіїєґўјљњћђџ]+"
)
_GREEK = re.compile(r"(?!.*ς.)(?!.*σ$)(?=.*[αεηιουωάέήίόύώ])(?!(?:.*[άέήίόύώ]){2})[α-ωάέήίόύώϊϋΐΰ]+")
_HEBREW = re.compile(r"(?!.*[ךםןףץ].)(?!.*[כמנ]$)[א-ת]+")
_ARABIC = re.compile(r"(?!.*ة.)(?![ؤئ])[ء-غف-يپچژگک]+")
_THAI = re.compile(r"(?:[เ-ไ]?[ก-ฮ][ัิ-ู็]?[่-์]?[ะาำ]?){2,30}")
_GREEK_ACCENT = re.compile("[άέήίόύώ]")

# The first bytes under which each national standard keeps its everyday characters.
_EVERYDAY = {
    "gb18030": ("gb2312", range(0xB0, 0xD8)),
    "cp950": ("big5", range(0xA4, 0xC7)),
    "cp932": ("shift_jis", range(0x81, 0x99)),
    "euc_jp": ("shift_jis", range(0x81, 0x99)),
    "cp949": ("euc_kr", range(0xB0, 0xC9)),
}
_FAMILY_NAME = re.compile(
    "[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許蔡曾邱廖賴洪"
    "佐鈴田伊渡山中小加吉松井木清森池橋石藤"
    "김이박최정강조윤장임한오서신권황안송전홍유고문양손배백허남].{1,4}"
)

_MISREAD_AS = ("cp1252", "cp1250", "cp1251", "mac_roman")
_TWO_FOREIGN = re.compile(r"[^\x00-\x7f]{2}")
_LOST = re.compile(r"\ufffd|ï¿½|â€|[ÃÂ][\x80-\x9f¡-¿ƒ‚„†‡ˆ‰‹˜™›]|[a-z]Ã(?![A-Z])|√[©®°±≠≥∂º§]")
_SUSPECT = re.compile(r"\?[^\W\d]|\?\?|[a-z]\? \w|[A-Za-z][³¹¼¾¿‡ˆ‰¤¦¨¬¯±¸]|[£¯][a-z]|[a-z][ŽŸŠ]|[À-ÿ]{5}|\b[À-ÿ]{4}\b")


def foreign_words(text: str) -> list[str]:
    """The words that are not plain ASCII."""
    found = (word.lstrip(_OPENERS).rstrip(_CLOSERS) for word in _WORD.findall(text))
    return [word for word in found if not word.isascii() and word not in _LONE_SIGNS]


def is_spelled(word: str, encoding: str) -> bool:
    """Whether a language that is written in this encoding could have the word."""
    parts = [part for part in _APOSTROPHE.split(word) if not part.isascii()]
    if encoding in _EVERYDAY:
        return all(_is_everyday(char, encoding) for part in parts for char in part)
    return all(map(_is_alphabetic_word, parts))


def is_east_asian_name(word: str) -> bool:
    return bool(_FAMILY_NAME.fullmatch(word))


def _is_everyday(char: str, encoding: str) -> bool:
    standard, first_bytes = _EVERYDAY[encoding]
    code = char.encode(standard, "ignore")
    return len(code) == 2 and code[0] in first_bytes and unicodedata.category(char) in ("Lo", "Lm")


def _is_alphabetic_word(word: str) -> bool:
    if _THAI.fullmatch(word):
        return True
    rest = re.sub(r"^(?:Mc|Mac|De|Le|Di)(?=[A-ZÉ])", "", word)[1:].replace("ß", "")
    if not word.isalpha() or rest not in (rest.lower(), rest.upper()) or (word[0].islower() and rest.isupper()):
        return False
    lower = word.replace("İ", "i").lower()
    if _is_in_one_alphabet(word):
        return not _MISPLACED.search(lower)
    if _GREEK.fullmatch(lower):
        return word.isupper() or len(word) < 5 or bool(_GREEK_ACCENT.search(lower))
    return any(script.fullmatch(lower) for script in (_CYRILLIC, _HEBREW, _ARABIC))


def _is_in_one_alphabet(word: str) -> bool:
    letters = {char for char in word if not char.isascii()}
    return any(letters <= alphabet for alphabet in _ALPHABETS)


def mended(text: str) -> str:
    """Undoes UTF-8 that was read as a code page and saved again, as in `JosÃ©`. Other text comes back as it is."""
    for _ in range(2):
        if not _TWO_FOREIGN.search(text):
            break
        text = next(filter(None, (_as_utf8(text, encoding) for encoding in _MISREAD_AS)), text)
    return text


def _as_utf8(text: str, misread_as: str) -> str | None:
    with suppress(UnicodeError):
        # Windows passes on the bytes that its code page lacks as control characters.
        pieces = re.split("([\x80-\x9f])", text)
        file = b"".join(piece.encode("latin-1" if odd % 2 else misread_as) for odd, piece in enumerate(pieces))
        undone = file.decode()
        # A few real words, such as VÍŠ, are UTF-8 by chance.
        was_sound = all(_is_alphabetic_word(word) for word in _WORD.findall(text) if not word.isascii())
        return None if was_sound and "\xa0" not in text else undone
    return None


def is_garbled(name: str) -> bool:
    """Whether some of its letters are surely lost."""
    return not name.isascii() and bool(_LOST.search(name))


def may_be_garbled(name: str) -> bool:
    """Whether it looks like `Ji?í`, `Micha³` or `Jiøí`."""
    if _SUSPECT.search(name):
        return True
    if name.isascii():
        return False
    western = (word for word in foreign_words(name) if word.isalpha() and max(word) <= "ÿ")
    return any(
        not _is_in_one_alphabet(word) and _is_alphabetic_word(word.encode("latin-1").decode("cp1250"))
        for word in western
    )
