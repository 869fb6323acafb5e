"""A sheet made ready for play. Sets of stations and of guides are bitmasks, in the order of the sheet's lists."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

import msgspec

from domain.games.next_station.geometry import Point, half_steps, heading, path_of
from domain.games.next_station.pieces import SYMBOLS, TOKYO, WILD
from domain.games.next_station.sheet import Sheet
from domain.games.next_station.sheet_view import sheet_view

Item = TypeVar("Item")


class Tunnel(msgspec.Struct, frozen=True, eq=False):
    """One way to draw along a guide. A board makes each just once, so they compare and hash by identity."""

    start: str
    end: str
    start_bit: int
    end_bit: int
    guide_bit: int
    crosses: int
    symbol: str
    heading: Point | None
    """None on a bent guide."""
    river: bool

    def __str__(self) -> str:
        return f"{self.start}-{self.end}"


def mask(items: Iterable[Item], wanted: Callable[[Item], object]) -> int:
    return sum(1 << index for index, item in enumerate(items) if wanted(item))


def bits(members: int) -> Iterator[int]:
    while members:
        lowest = members & -members
        yield lowest
        members ^= lowest


class Board:
    """Lookup tables for one sheet, shared by all its matches."""

    def __init__(self, sheet: Sheet) -> None:
        stations = sheet.stations
        self.sheet = sheet
        self.sheet_view = sheet_view(sheet)
        self.is_tokyo = sheet.city == TOKYO
        self.bit = {station.id: 1 << index for index, station in enumerate(stations)}
        self.id = {bit: station for station, bit in self.bit.items()}
        self.departures = {station.departure: station.id for station in stations if station.departure}
        self.everywhere = (1 << len(stations)) - 1
        self.showing = {
            symbol: self._stations(s.id for s in stations if s.symbol in (symbol, WILD)) for symbol in SYMBOLS
        }
        self.tourist_sites = mask(stations, lambda station: station.tourist)

        districts = [(d, self._stations(s.id for s in stations if s.district == d.id)) for d in sheet.districts]
        self.districts = tuple(members for _, members in districts)
        self.centre = next(members for district, members in districts if district.kind == "centre")
        self.stamps = tuple((d.id, d.stamp, members) for d, members in districts if d.stamp)

        self.river_guides = mask(sheet.guides, lambda guide: guide.river)
        self.loop_guides = mask(sheet.guides, lambda guide: guide.loop)
        self.loop_stations = self._stations(station for g in sheet.guides if g.loop for station in g.between)
        self.tunnels = {(tunnel.start, tunnel.end): tunnel for tunnel in self._tunnels()}
        self.leaving: dict[int, list[Tunnel]] = {bit: [] for bit in self.id}
        self.crossing_loop = 0
        for tunnel in self.tunnels.values():
            self.leaving[tunnel.start_bit].append(tunnel)
            if tunnel.crosses & self.loop_guides:
                self.crossing_loop |= tunnel.guide_bit

    def ids(self, stations: int) -> tuple[str, ...]:
        return tuple([self.id[bit] for bit in bits(stations)])

    def _stations(self, ids: Iterable[str]) -> int:
        return sum({self.bit[station] for station in ids})

    def _tunnels(self) -> Iterator[Tunnel]:
        places = {station.id: (station.x, station.y) for station in self.sheet.stations}
        symbols = {station.id: station.symbol for station in self.sheet.stations}
        paths = [half_steps(path_of(guide, places)) for guide in self.sheet.guides]
        guides_at: dict[Point, int] = defaultdict(int)
        for index, path in enumerate(paths):
            for point in path:
                guides_at[point] |= 1 << index
        for index, (guide, path) in enumerate(zip(self.sheet.guides, paths, strict=True)):
            met = 0
            for point in path:
                met |= guides_at[point]
            for start, end in (guide.between, guide.between[::-1]):
                yield Tunnel(
                    start=start,
                    end=end,
                    start_bit=self.bit[start],
                    end_bit=self.bit[end],
                    guide_bit=1 << index,
                    crosses=met & ~(1 << index),
                    symbol=symbols[end],
                    heading=None if guide.via else heading(places[start], places[end]),
                    river=guide.river,
                )


@lru_cache(maxsize=32)
def board_of(sheet: Sheet) -> Board:
    return Board(sheet)
