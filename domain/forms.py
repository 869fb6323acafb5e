"""Reads what people send into forms, as leniently as is safe."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from domain.canonical import whole_numbers
from domain.language import _
from domain.refusal import Argument, Refusal, invalid, quoted

T = TypeVar("T")

type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)

# Overrides and isolates reorder the text around them. Joiners stay: Persian and emoji need them.
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Unicode files these as letters and symbols, but they are drawn as nothing.
_FILLERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
# msgspec names the field and the bound only in its sentence.
_FIELD = re.compile(r" at `([\w.\[\]]{1,200})`$")
_BOUND = re.compile(r"Expected `(?:int|float)` ([<>])= (-?\d+(?:\.\d+)?)(?: |$)")


def read_form(kind: type[T], sent: Any, what: str, from_text: bool = False) -> T:
    """`from_text` is for a URL's parameters, where numbers and truth values are text too."""
    try:
        is_tidy = _is_all_text(sent) and sent.keys() <= _fields_that_stay(kind)
        tidied = sent if is_tidy else _tidy(type_info(kind), whole_numbers(sent))
        return msgspec.convert(tidied, kind, strict=not from_text)
    except (msgspec.ValidationError, UnicodeError) as error:
        reason = str(error).replace("`$.", "`").replace(" - at ", " at ")
        sentence = f"Cannot use {what}: {reason[:1].lower()}{reason[1:500]}."
        raise invalid(sentence, key="bad-argument", argument=_argument_in(reason)) from None


def _is_all_text(sent: Any) -> bool:
    """Whether it is an object with nothing but text and such objects in it, as a move is."""
    if not isinstance(sent, dict):
        return False
    for value in sent.values():  # noqa: SIM110 (a generator costs a call for each value, on every move)
        if not (isinstance(value, str) or _is_all_text(value)):
            return False
    return True


def _find_fields_that_stay(kind: Any) -> frozenset[str]:
    """The fields of a form in which tidying leaves text as it is."""
    form = type_info(kind)
    fields = form.fields if isinstance(form, inspect.StructType) else ()
    return frozenset(field.encode_name for field in fields if _stays(field.type))


_fields_that_stay: Callable[[Any], frozenset[str]] = cache(_find_fields_that_stay)


def _stays(kind: inspect.Type) -> bool:
    match kind:
        case inspect.Metadata():
            return _stays(kind.type)
        case inspect.UnionType():
            return all(map(_stays, kind.types))
    return isinstance(kind, inspect.StrType | inspect.DictType | inspect.NoneType)


def _argument_in(reason: str) -> Argument:
    field, bound = _FIELD.search(reason), _BOUND.match(reason)
    if not field:
        return Argument()
    if not bound:
        return Argument(field[1])
    limit = whole_numbers(float(bound[2]))
    return Argument(field[1], least=limit) if bound[1] == ">" else Argument(field[1], most=limit)


def _tidy(kind: inspect.Type, sent: Any, field: str = "") -> Any:
    """Accept `round robin` for ROUND_ROBIN, and null for a field that may be left out."""
    match kind:
        case inspect.Metadata():
            return _tidy(kind.type, sent, field)
        case inspect.UnionType():
            for member in kind.types:
                sent = _tidy(member, sent, field)
        case inspect.EnumType() if isinstance(sent, str):
            name = "_".join(sent.upper().replace("-", " ").split())
            if name not in kind.cls.__members__:
                choices = ", ".join(kind.cls.__members__)
                raise msgspec.ValidationError(f"expected one of {choices}, got {sent[:40]!r}{_at(field)}")
            return kind.cls[name].value
        case inspect.CollectionType() if isinstance(sent, list):
            return [_tidy(kind.item_type, each, field) for each in sent]
        case inspect.StructType() if isinstance(sent, dict):
            fields = {each.encode_name: each for each in kind.fields}
            if kind.forbid_unknown_fields and (unknown := sent.keys() - fields.keys()):
                known = f"The fields are {', '.join(fields)}" if fields else "It takes none"
                raise msgspec.ValidationError(f"unknown field `{quoted(min(unknown))[1:-1]}`{_at(field)}. {known}")
            return {
                name: _tidy(fields[name].type, value, name) if name in fields else value
                for name, value in sent.items()
                if value is not None or name not in fields or fields[name].required
            }
    return sent


def _at(field: str) -> str:
    return f" at `{field}`" if field else ""


def one_line(text: str, what: str, most: int) -> str:
    """A name or a reason: one visible line in any script. `what` starts a sentence, in the current language."""
    if len(text) > 4 * most:
        raise _too_long(what, most)
    line = unicodedata.normalize("NFC", text.lstrip("\ufeff")).strip(" \u00a0\u3000")
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _REORDERING for char in line):
        raise invalid(
            _("{what} must be one line, with no control characters.").format(what=what), key="text-not-one-line"
        )
    if all(unicodedata.category(char) in ("Cf", "Zs", "Mn", "Me") or char in _FILLERS for char in line):
        raise invalid(_("{what} must not be empty.").format(what=what), key="text-empty")
    if len(line) > most:
        raise _too_long(what, most)
    return line


def _too_long(what: str, most: int) -> Refusal:
    # Translators: {what} is a subject in the singular, of either gender, such as "A name".
    return invalid(_("{what} may have at most {most} characters.").format(what=what, most=most), key="text-too-long")
