"""Check the guides of a sheet file, and derive those that it leaves out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, pairwise

from msgspec.structs import replace

from domain.games.next_station.geometry import Point, crosses_river, half_steps, is_aligned, neighbours, path_of
from domain.games.next_station.sheet import GRID, Guide, Sheet
from domain.refusal import invalid, quoted

Guides = Sequence[Guide]


def complete_guides(sheet: Sheet) -> tuple[Guide, ...]:
    """Every guide of the sheet in one fixed order. A list with no plain guide has left them out."""
    places = {station.id: (station.x, station.y) for station in sheet.stations}
    order = {station: index for index, station in enumerate(places)}
    for guide in sheet.guides:
        _check_path(guide, places)
    guides = [replace(guide, between=tuple(sorted(guide.between, key=order.__getitem__))) for guide in sheet.guides]
    for between, count in Counter(guide.between for guide in guides).items():
        if count > 1:
            raise invalid(f"Guide {'-'.join(between)} is listed twice.", key="guide-repeated")
    _check_loop([guide for guide in guides if guide.loop], places)
    if all(guide.loop or guide.river for guide in guides):
        guides += _derived(guides, places)
    if sheet.river_path:
        guides = _with_river(guides, places, sheet.river_path)
    joined = {station for guide in guides for station in guide.between}
    if lonely := next((station for station in places if station not in joined), None):
        raise invalid(f"Station {lonely} has no guide.", key="station-without-guide")
    return tuple(sorted(guides, key=lambda guide: [order[station] for station in guide.between]))


def _name(guide: Guide) -> str:
    return "-".join(guide.between)


def _check_path(guide: Guide, places: Mapping[str, Point]) -> None:
    for station in guide.between:
        if station not in places:
            raise invalid(
                f"Guide {quoted(_name(guide))} names {quoted(station)}, which is not in `stations`.",
                key="guide-unknown-station",
            )
    if guide.between[0] == guide.between[1]:
        raise invalid(f"Guide {_name(guide)} joins a station to itself.", key="guide-to-itself")
    if guide.via is not None:
        if not guide.loop:
            raise invalid(
                f"Guide {_name(guide)} has a `via`, but only a guide of the loop may bend.", key="guide-may-not-bend"
            )
        if len(guide.via) != 2 or not all(0 <= value < GRID for value in guide.via):
            raise invalid(
                f"Guide {_name(guide)}: `via` must be an x and a y from 0 to {GRID - 1}.", key="guide-bad-bend"
            )
    path = path_of(guide, places)
    if not all(is_aligned(start, end) for start, end in pairwise(path)):
        raise invalid(
            f"Guide {_name(guide)} does not run along a row, a column or a diagonal.", key="guide-not-aligned"
        )
    points = half_steps(path)
    for station, (x, y) in places.items():
        if (2 * x, 2 * y) in points:
            raise invalid(f"Guide {_name(guide)} passes through station {station}.", key="guide-through-station")


def _check_loop(loop: Guides, places: Mapping[str, Point]) -> None:
    """T3: one closed ring."""
    for station, count in Counter(station for guide in loop for station in guide.between).items():
        if count != 2:
            raise invalid(
                f"The loop is not a ring: station {station} has {count} `loop` guides, and needs 2.",
                key="loop-not-a-ring",
            )
    ring = set(loop[0].between) if loop else set()
    for _ in loop:
        ring.update(*(guide.between for guide in loop if not ring.isdisjoint(guide.between)))
    if apart := next((guide for guide in loop if ring.isdisjoint(guide.between)), None):
        raise invalid(
            f"The loop is not one ring: guide {_name(apart)} is apart from guide {_name(loop[0])}.",
            key="loop-in-pieces",
        )
    for (one, points), (other, others) in combinations([(g, half_steps(path_of(g, places))) for g in loop], 2):
        if points & others:
            raise invalid(
                f"The loop crosses itself at guides {_name(one)} and {_name(other)}.", key="loop-crosses-itself"
            )


def _derived(given: Guides, places: Mapping[str, Point]) -> list[Guide]:
    """Straight guides join neighbouring stations, unless they would cross the loop."""
    stations = {place: station for station, place in places.items()}
    loop = {point for guide in given if guide.loop for point in half_steps(path_of(guide, places))}
    known = {guide.between for guide in given}
    pairs = [(stations[a], stations[b]) for a, b in neighbours(stations) if loop.isdisjoint(half_steps((a, b)))]
    return [Guide(pair) for pair in pairs if pair not in known]


def _with_river(guides: Guides, places: Mapping[str, Point], river: Sequence[Sequence[float]]) -> list[Guide]:
    """Mark the crossings from `riverPath`. Marks that the file gives must agree with it."""
    marked = [replace(g, river=crosses_river(places[g.between[0]], places[g.between[1]], river)) for g in guides]
    if any(guide.river for guide in guides):
        for given, found in zip(guides, marked, strict=True):
            if given.river and not found.river:
                raise invalid(
                    f"Guide {_name(given)} is marked `river`, but `riverPath` does not cross it.",
                    key="river-mark-mismatch",
                )
            if found.river and not given.river:
                raise invalid(
                    f"Guide {_name(given)} crosses `riverPath`, but is not marked `river`.", key="river-mark-mismatch"
                )
    return marked
