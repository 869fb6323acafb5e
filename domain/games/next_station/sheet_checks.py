"""What makes a sheet playable. Stored matches pass through here too, so a released check may not get stricter."""

import re
from collections import Counter

from msgspec.structs import replace

from domain.games.next_station.pieces import LONDON, PENCILS, SYMBOLS, TOKYO, WILD
from domain.games.next_station.sheet import GRID, Sheet, Station
from domain.games.next_station.sheet_guides import complete_guides
from domain.refusal import invalid, quoted

KINDS = {TOKYO: ("centre", "inner", "outer", "corner"), LONDON: ("centre", "main", "corner")}
MAX_ID = 60
MAX_STAMP = 100


def checked(sheet: Sheet) -> Sheet:
    """The sheet with its city and all its guides, and with stations and guides in one fixed order."""
    if not re.fullmatch(rf"[\w.-]{{1,{MAX_ID}}}", sheet.id):
        raise invalid(
            f"The sheet's `id` {quoted(sheet.id)} must be 1 to {MAX_ID} letters, digits, dots and dashes.",
            key="sheet-bad-id",
        )
    _forbid_repeats("Station", [station.id for station in sheet.stations])
    _forbid_repeats("District", [district.id for district in sheet.districts])
    for station in sheet.stations:
        _check_station(station, sheet)
    city = _city(sheet)
    stations = tuple(sorted(sheet.stations, key=lambda station: (station.y, station.x)))
    sheet = replace(sheet, city=city, pencils=PENCILS[city], stations=stations)
    _check_districts(sheet)
    _check_grid(sheet)
    if city == TOKYO:
        _check_tokyo(sheet)
    else:
        _check_london(sheet)
    return replace(sheet, guides=complete_guides(sheet))


def _forbid_repeats(noun: str, ids: list[str]) -> None:
    for each, count in Counter(ids).items():
        if count > 1:
            raise invalid(f"{noun} {quoted(each)} is listed twice.", key="sheet-repeated-id")


def _check_station(station: Station, sheet: Sheet) -> None:
    """N1."""
    title = f"Station {quoted(station.id)}"
    if not (0 <= station.x < GRID and 0 <= station.y < GRID):
        raise invalid(f"{title}: `x` and `y` must be from 0 to {GRID - 1}.", key="station-off-grid")
    place = f"{chr(ord('A') + station.x)}{station.y + 1}"
    if station.id != place:
        raise invalid(
            f"{title} is at x={station.x}, y={station.y}, which is the place of {place}.", key="station-misplaced"
        )
    if station.symbol not in (*SYMBOLS, WILD):
        raise invalid(
            f"{title} has the `symbol` {quoted(station.symbol)}. Use {', '.join(SYMBOLS)} or {WILD}.",
            key="station-unknown-symbol",
        )
    if all(district.id != station.district for district in sheet.districts):
        raise invalid(
            f"{title} has the `district` {quoted(station.district)}, which is not in `districts`.",
            key="station-unknown-district",
        )


def _city(sheet: Sheet) -> str:
    """T1, L1: the pencils tell the two games apart."""
    departures = [(station.departure, station.id) for station in sheet.stations if station.departure]
    pencils = set(sheet.pencils) or {pencil for pencil, _ in departures}
    city = TOKYO if "brown" in pencils else LONDON
    if (sheet.pencils or pencils.isdisjoint(("brown", "green"))) and pencils != set(PENCILS[city]):
        sets = " or ".join(f"{', '.join(each)} ({name.title()})" for name, each in PENCILS.items())
        raise invalid(f"The sheet's `pencils` must be {sets}.", key="sheet-bad-pencils")
    if sheet.city not in ("", city):
        raise invalid(
            f"The sheet's `city` is {quoted(sheet.city)}, but its pencils are those of {city.title()}.",
            key="sheet-city-mismatch",
        )
    for pencil, station in departures:
        if pencil not in PENCILS[city]:
            raise invalid(
                f"Station {station} has the `departure` {quoted(pencil)}. Use {', '.join(PENCILS[city])}.",
                key="station-unknown-departure",
            )
    for pencil in PENCILS[city]:
        stations = [station for each, station in departures if each == pencil]
        if len(stations) != 1:
            found = " and ".join(stations) or "none"
            raise invalid(
                f"The {pencil} pencil needs one station with its `departure`, and has {found}.",
                key="pencil-needs-one-departure",
            )
    return city


def _check_districts(sheet: Sheet) -> None:
    kinds = KINDS[sheet.city]
    for district in sheet.districts:
        title = f"District {quoted(district.id)}"
        if len(district.id) > MAX_ID:
            raise invalid(f"{title}: `id` may have {MAX_ID} characters at most.", key="district-id-too-long")
        if district.kind not in kinds:
            raise invalid(
                f"{title} has the `kind` {quoted(district.kind)}. Use {', '.join(kinds)}.", key="district-unknown-kind"
            )
        if district.stamp is not None and not 1 <= district.stamp <= MAX_STAMP:
            raise invalid(f"{title}: `stamp` must be from 1 to {MAX_STAMP}.", key="district-bad-stamp")
        if all(station.district != district.id for station in sheet.stations):
            raise invalid(f"{title} has no station.", key="district-empty")
    if sum(district.kind == "centre" for district in sheet.districts) != 1:
        raise invalid("`districts` needs exactly one district of the `kind` centre.", key="sheet-needs-one-centre")


def _check_grid(sheet: Sheet) -> None:
    grid = sheet.district_grid
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise invalid(
                f"Row {number} of `districtGrid` has {len(row)} cells, but row 1 has {len(grid[0])}.", key="grid-uneven"
            )
        if not all(0 <= cell < len(sheet.districts) for cell in row):
            raise invalid(
                f"Row {number} of `districtGrid` must hold numbers from 0 to {len(sheet.districts) - 1}.",
                key="grid-unknown-district",
            )
    for station in sheet.stations if grid else ():
        if station.y >= len(grid) or station.x >= len(grid[0]):
            raise invalid(f"Station {station.id} lies outside `districtGrid`.", key="station-outside-district-grid")
        drawn = sheet.districts[grid[station.y][station.x]].id
        if drawn != station.district:
            raise invalid(
                f"Station {station.id} is in {quoted(station.district)}, but `districtGrid` has {quoted(drawn)} there.",
                key="grid-district-mismatch",
            )


def _check_tokyo(sheet: Sheet) -> None:
    """T1, T3, T8."""
    for station in sheet.stations:
        if station.tourist or station.symbol == WILD:
            raise invalid(
                f"Station {station.id}: a Tokyo sheet has no `tourist` site and no `symbol` {WILD}.",
                key="tokyo-station-of-london",
            )
    for district in sheet.districts:
        if (district.stamp is not None) != (district.kind in ("outer", "corner")):
            raise invalid(
                f"District {quoted(district.id)}: outer and corner districts have a `stamp`, and no others.",
                key="district-stamp-mismatch",
            )
    if wet := next((guide for guide in sheet.guides if guide.river), None):
        raise invalid(f"Guide {quoted('-'.join(wet.between))}: a Tokyo sheet has no `river`.", key="tokyo-has-river")
    if sheet.river_path:
        raise invalid("A Tokyo sheet has no `riverPath`.", key="tokyo-has-river")
    if not any(guide.loop for guide in sheet.guides):
        raise invalid(
            'A Tokyo sheet needs its green loop in `guides`, each tunnel with "loop": true.', key="tokyo-needs-loop"
        )


def _check_london(sheet: Sheet) -> None:
    """L1."""
    if stamped := next((district for district in sheet.districts if district.stamp), None):
        raise invalid(f"District {quoted(stamped.id)}: a London sheet has no `stamp`.", key="london-has-stamp")
    if green := next((guide for guide in sheet.guides if guide.loop), None):
        raise invalid(f"Guide {quoted('-'.join(green.between))}: a London sheet has no `loop`.", key="london-has-loop")
    if len(sheet.river_path) == 1:
        raise invalid("`riverPath` needs two points or more.", key="river-too-short")
