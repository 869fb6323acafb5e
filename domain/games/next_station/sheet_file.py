"""Read a sheet file as a person wrote and saved it. sheet_checks.py judges what it says."""

import json
import re
from collections.abc import Callable
from typing import Annotated, Any, TypeVar
from unicodedata import normalize

import msgspec
from msgspec import Meta

from domain.games.next_station.pieces import pencil_id, piece_id
from domain.games.next_station.sheet import GRID, District, Guide, Sheet, Station
from domain.games.next_station.sheet_checks import checked
from domain.refusal import invalid, quoted
from domain.shape import Form

MAX_BYTES = 512 * 1024
MAX_STATIONS = 200

# Control characters, and halves of surrogate pairs: JSON can spell those, but no encoder would write them back.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

Part = TypeVar("Part", bound=msgspec.Struct)
Row = Annotated[tuple[int, ...], Meta(max_length=GRID)]
RiverPoint = Annotated[tuple[Annotated[float, Meta(ge=-GRID, le=2 * GRID)], ...], Meta(min_length=2, max_length=2)]


class JsonObject:
    """It keeps a repeated field, which a dict would silently drop."""

    def __init__(self, fields: list[tuple[str, Any]]) -> None:
        self.fields = fields


class SheetFile(Form, frozen=True):
    """The top of a file. Its lists are read entry by entry, so that a fault can name its entry."""

    id: str
    districts: Annotated[list[Any], Meta(min_length=1, max_length=50)]
    stations: Annotated[list[Any], Meta(min_length=1, max_length=MAX_STATIONS)]
    guides: Annotated[list[Any], Meta(max_length=4 * MAX_STATIONS)] = msgspec.field(default_factory=list)
    name: Annotated[str, Meta(max_length=100)] = ""
    origin: Annotated[str, Meta(max_length=1000)] = ""
    city: str = ""
    pencils: Annotated[tuple[str, ...], Meta(max_length=4)] = ()
    district_grid: Annotated[tuple[Row, ...], Meta(max_length=GRID)] = ()
    river_path: Annotated[tuple[RiverPoint, ...], Meta(max_length=200)] = ()


def _station_id(typed: str) -> str:
    return piece_id(typed).upper()


def _one_line(typed: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", normalize("NFC", typed)).split())


def _district_word(typed: str) -> str:
    word = piece_id(typed)
    return "centre" if word == "center" else word


_TIDY: dict[str, Callable[[str], str]] = {
    "between": _station_id,
    "city": piece_id,
    "departure": pencil_id,
    "district": _district_word,
    "kind": _district_word,
    "pencils": pencil_id,
    "symbol": piece_id,
    **dict.fromkeys(("tourist", "river", "loop"), piece_id),
}


def read_sheet(data: bytes) -> Sheet:
    """The sheet in a JSON file, with every guide. Refuses a faulty file, and names the station or field."""
    file = _read(_parse(data), SheetFile, "The sheet", piece_id)
    return checked(
        Sheet(
            id=file.id,
            name=file.name or file.id,
            origin=file.origin,
            city=file.city,
            pencils=file.pencils,
            districts=_read_all(file.districts, District, "District", _district_word),
            stations=_read_all(file.stations, Station, "Station", _station_id),
            guides=_read_all(file.guides, Guide, "Guide", _station_id),
            district_grid=file.district_grid,
            river_path=file.river_path,
        )
    )


def _parse(data: bytes) -> Any:
    if len(data) > MAX_BYTES:
        raise invalid(f"A sheet file may hold {MAX_BYTES // 1024} KiB at most.", key="sheet-too-large")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    try:
        return json.loads(text, object_pairs_hook=JsonObject)
    except json.JSONDecodeError as error:
        raise invalid(
            f"The sheet is not JSON: {error.msg} (line {error.lineno}, column {error.colno}).", key="sheet-not-json"
        ) from None
    except (RecursionError, ValueError):
        raise invalid("The sheet nests too deeply, or holds too long a number.", key="sheet-too-deep") from None


def _read_all(entries: list[Any], part: type[Part], noun: str, tidy_id: Callable[[str], str]) -> tuple[Part, ...]:
    return tuple(
        _read(entry, part, f"{noun} {_title(entry) or f'number {number}'}", tidy_id)
        for number, entry in enumerate(entries, 1)
    )


def _title(entry: Any) -> str | None:
    for key, value in entry.fields if isinstance(entry, JsonObject) else ():
        words = value if isinstance(value, list) else [value]
        if _squashed(key) in ("id", "between") and all(isinstance(word, str) for word in words):
            return quoted("-".join(words))
    return None


def _squashed(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).lower()


def _read(entry: Any, part: type[Part], title: str, tidy_id: Callable[[str], str]) -> Part:
    if not isinstance(entry, JsonObject):
        raise invalid(f"{title} must be a JSON object.", key="sheet-not-an-object")
    names = {name.lower(): name for name in part.__struct_encode_fields__}
    fields: dict[str, Any] = {}
    for key, value in entry.fields:
        name = names.get(_squashed(key))
        if _squashed(key) == "key" and "id" in names:
            # A view's sheet may be saved as a file, and it repeats each `id` as `key`.
            continue
        if name is None:
            raise invalid(
                f"{title} has an unknown field {quoted(key)}. Its fields are {', '.join(names.values())}.",
                key="sheet-unknown-field",
            )
        if name in fields:
            raise invalid(f"{title} gives `{name}` twice.", key="sheet-repeated-field")
        fields[name] = _tidied(value, tidy_id if name == "id" else _TIDY.get(name, str))
    try:
        return msgspec.convert({k: v for k, v in fields.items() if v not in (None, "")}, part, strict=False)
    except msgspec.ValidationError as error:
        raise invalid(f"{title}: {str(error).replace('`$.', '`')}.", key="sheet-bad-field") from None


def _tidied(value: Any, tidy: Callable[[str], str], depth: int = 2) -> Any:
    """No field nests lists more than two deep."""
    if isinstance(value, list) and depth:
        return [_tidied(item, tidy, depth - 1) for item in value]
    return tidy(_one_line(value)) if isinstance(value, str) else value
