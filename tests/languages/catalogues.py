"""Compares the catalogues with the texts of the source.

`python -m tests.languages.catalogues [LANGUAGE...]` adds each missing entry, empty, and removes each stale one.
A language that has no file yet gets one.
"""

import json
import re
import sys
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[2]

SOURCES = {
    "examples/high-tide/high_tide": ("examples/high-tide/high_tide",),
    "domain": ("domain", "services", "api"),
    "api/web": ("api/web/static",),
}
"""From a package that has a `locales` folder to the folders whose texts it translates."""

_HEADER = "# These translations are model-made. Corrections are welcome."
_TEXTS_IN_JSON = ("description",)
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_SCRIPT_CALL = re.compile(rf"(?<![\w.$])(_|ngettext|pgettext)\(\s*(?:({_STRING})\s*(?:,\s*({_STRING})\s*)?(?=[,)]))?")
_SCRIPT_COMMENT = re.compile(r"^\s*(//|/?\*).*", re.MULTILINE)


def texts(package):
    """The package's texts, as a catalogue with no translation."""
    found = Catalog()
    for path in _files(package):
        where = [(path.relative_to(ROOT).as_posix(), None)]
        if path.suffix == ".json":
            for text in _json_texts(json.loads(path.read_bytes())):
                found.add(text, locations=where)
            continue
        if path.suffix == ".js":
            for context, message in script_texts(path.read_text("utf-8")):
                found.add(message, locations=where, context=context)
            continue
        for _, message, comments, context in extract_from_file("python", path, comment_tags=["Translators:"]):
            found.add(message, locations=where, auto_comments=comments, context=context)
    return found


def _files(package):
    paths = (path for folder in SOURCES[package] for path in (ROOT / folder).rglob("*"))
    suffixes = (".js",) if package == "api/web" else (".py", ".json")
    return sorted(path for path in paths if path.suffix in suffixes)


def script_texts(source):
    """Each text with its context. Raises ValueError for a call whose text is not one plain string."""
    source = _SCRIPT_COMMENT.sub("", source).replace("export function ngettext(", "")
    for call in _SCRIPT_CALL.finditer(source):
        function, *strings = call.groups()
        given = [json.loads(each) for each in strings if each]
        if len(given) != (1 if function == "_" else 2):
            raise ValueError(f"Write the text as one string in double quotes: {source[call.start() :][:80]}")
        yield {"_": (None, given[0]), "ngettext": (None, tuple(given)), "pgettext": tuple(given)}[function]


def _json_texts(value):
    if isinstance(value, dict):
        yield from (value[name] for name in _TEXTS_IN_JSON if isinstance(value.get(name), str))
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _json_texts(each)


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def faults(wanted, catalogue):
    """A sentence for each entry that is missing, stale or unsure, or that has other placeholders than its English."""
    entries = {(each.context, each.id): each for each in catalogue if each.id}
    for text in filter(lambda each: each.id, wanted):
        entry = entries.pop((text.context, text.id), None)
        if entry is None or not all(_forms(entry.string)):
            yield f"missing: {text.id}"
        elif entry.fuzzy:
            yield f"unsure: {text.id}"
        elif not _fits(_forms(text.id), _forms(entry.string)):
            yield f"other placeholders: {text.id}"
    yield from (f"stale: {each.id}" for each in (*entries.values(), *catalogue.obsolete.values()))


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def _fits(english, translated):
    """A singular may leave out its count."""
    offered, needed = set().union(*map(_placeholders, english)), set.intersection(*map(_placeholders, english))
    if len(english) > 1:
        needed -= {"count"}
    return all(needed <= _placeholders(each) <= offered for each in translated)


def _placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def update(package, language):
    path = ROOT / package / "locales" / f"{language}.po"
    catalogue = read(path) if path.exists() else Catalog(language, project="kifu", header_comment=_HEADER, fuzzy=False)
    catalogue.update(texts(package), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)


def languages(package="domain"):
    """Those that the package must have: all of kifu's, but an example game chooses its own."""
    owner = package if _is_example(package) else "domain"
    return sorted(path.stem for path in (ROOT / owner / "locales").glob("*.po"))


def _is_example(package):
    return package.startswith("examples/")


if __name__ == "__main__":
    named = [Locale.parse(tag.strip().replace("-", "_")) for tag in sys.argv[1:]]
    for package in filter(lambda each: len(texts(each)), SOURCES):
        if named and _is_example(package):
            continue
        for language in list(map(str, named)) or languages(package):
            update(package, language)
