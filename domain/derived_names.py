"""Names that GraphQL and Python both allow, for the shapes that are derived from a game's events."""

import keyword
import re
import unicodedata
from collections.abc import Collection, Sequence

# A client's cache would merge two objects that have one `id`, and `type` holds the name of a shape.
_RENAMED = {"id": "key", "type": "kind"}
_ENUM_VALUE = re.compile(r"(?!(true|false|null)$)[A-Za-z]\w*", re.ASCII)


def type_name(game_id: str, title: str, suffix: str, *, taken: Collection[str]) -> str:
    """Such as `HighTideBoatData`, or `HighTideBoat2Data` if that is taken."""
    stem = _capitalised(game_id) + _capitalised(title)
    stem = stem if stem[:1].isalpha() else f"Game{stem}"
    name, number = stem + suffix, 1
    while name in taken:
        number += 1
        name = f"{stem}{number}{suffix}"
    return name


def field_names(originals: Sequence[str]) -> list[str]:
    """A name that GraphQL allows for each field. A field that needs another name never takes that of a neighbour."""
    names: list[str] = []
    for original in originals:
        name = re.sub(r"\W", "_", _ascii(original)).lstrip("_")
        name = _RENAMED.get(name, name) if name[:1].isalpha() else f"field{name}"
        while name != original and (name in originals or name in names):
            name += "_"
        names.append(name)
    return names


def attribute(field_name: str, taken: Collection[str]) -> str:
    """What Python calls a field."""
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", field_name).lower()
    # The class that serves a shape in GraphQL has a method `is_type_of`.
    while keyword.iskeyword(name) or name in taken or name == "is_type_of":
        name += "_"
    return name


def is_enum_value(name: str) -> bool:
    """Whether GraphQL allows it as a value of an enum."""
    return bool(_ENUM_VALUE.fullmatch(name))


def _ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def _capitalised(text: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", _ascii(text)))
