"""A sheet as a match pins it. A record hashes its JSON, so no field may be added, renamed or moved.

sheet_view.py describes each field.
"""

from typing import Annotated

import msgspec

GRID = 26
"""A station's column is one letter."""


class District(msgspec.Struct, frozen=True):
    id: str
    kind: str
    stamp: int | None = None


class Station(msgspec.Struct, frozen=True):
    id: str
    x: int
    y: int
    symbol: str
    district: str
    departure: str | None = None
    tourist: bool = False


class Guide(msgspec.Struct, frozen=True):
    between: Annotated[tuple[str, ...], msgspec.Meta(min_length=2, max_length=2)]
    river: bool = False
    loop: bool = False
    via: tuple[int, ...] | None = None


class Sheet(msgspec.Struct, frozen=True, rename="camel"):
    id: str
    name: str
    origin: str
    city: str
    pencils: tuple[str, ...]
    districts: tuple[District, ...]
    stations: tuple[Station, ...]
    guides: tuple[Guide, ...]
    district_grid: tuple[tuple[int, ...], ...]
    river_path: tuple[tuple[float, ...], ...]
