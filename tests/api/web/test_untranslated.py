"""No script of the client holds an English text that skips the catalogue. This needs no browser."""

import re

import pytest

from tests.harness import ROOT

STATIC = ROOT / "api/web/static"

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_COMMENT = re.compile(r"^\s*(//|/?\*).*|/\*\*.*?\*/", re.MULTILINE)
_TRANSLATED = re.compile(rf"(?<![\w.$])(?:_\(\s*{_STRING}|[np]gettext\(\s*{_STRING}\s*,\s*{_STRING})")
_FOR_PROGRAMS = re.compile(
    r"(?:\b(?:class|d|style|rel|transform|viewBox): |[=!]== |\bcase |\bfrom "
    rf"|\.(?:querySelector\w*|closest|matches)\(){_STRING}"
)
_GRAPHQL = re.compile(r"`(?:query|mutation|subscription)\b[^`]*`")
_LITERAL = re.compile(rf"{_STRING}|`[^`]*`")
_HOLE = re.compile(r"\$\{[^{}]*\}")
_ENGLISH = re.compile(
    r"^\W*[A-Z][a-z]+\b(?![-(])|(?:^|\s)(?:an?|the|of|to|in|for|and|or|is|are|has|your?|with|by|at)\s[\w…]"
)
_NAMES = {"Enter", "Escape", "Home", "End", "Tab", "Bearer …", "English"}
"""Those of keys, of the protocol and of a language."""


def english_in(source):
    """Each string that starts with a capitalised word, or has one of the commonest words, and is not translated."""
    code = _FOR_PROGRAMS.sub("", _TRANSLATED.sub("", _GRAPHQL.sub("", _COMMENT.sub("", source))))
    texts = (_HOLE.sub("…", literal[1:-1]) for literal in _LITERAL.findall(code))
    return [text for text in texts if _ENGLISH.search(text) and text not in _NAMES]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('button("Resign", resign)', ["Resign"]),
        ("tag(`${place} of ${count}`)", ["… of …"]),
        ('h("p", { "aria-label": "Your cards" }, _("Your turn"))', ["Your cards"]),
        ('ngettext("One move", "The {count} moves", n), pgettext("a rank", "Place")', []),
        ('h("a", { class: "row of cards" }, type === "MoveMade" && key === "Escape") ', []),
    ],
)
def test_the_search_finds_english_and_passes_code(source, found):
    assert english_in(source) == found


def test_every_text_goes_through_the_catalogue():
    found = {path.relative_to(STATIC).as_posix(): english_in(path.read_text("utf-8")) for path in STATIC.rglob("*.js")}
    assert {name: texts for name, texts in found.items() if texts} == {}
