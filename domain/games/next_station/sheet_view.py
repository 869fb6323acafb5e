"""A sheet as a client sees it."""

from typing import Annotated

from msgspec.structs import asdict

from domain.games.next_station.sheet import Sheet
from domain.shape import Shape, deprecated, doc

Id = Annotated[
    str, deprecated("The same as `key`.", "Use `key`. This value repeats in other matches, which misleads a cache.")
]


class NextStationDistrict(Shape, frozen=True):
    """An area of the sheet."""

    id: Id
    key: Annotated[str, doc("Its name, such as `north-west`.")]
    kind: Annotated[
        str, doc("`centre`, `corner`, `inner` or `outer` in Tokyo; `centre`, `corner` or `main` in London.")
    ]
    stamp: Annotated[int | None, doc("The points of its stamp, if it has one.")] = None


class NextStationStation(Shape, frozen=True):
    """A place that lines can serve."""

    id: Id
    key: Annotated[str, doc("A column letter and a row number. A1 is top left.")]
    x: Annotated[int, doc("The column, from 0 at the left.")]
    y: Annotated[int, doc("The row, from 0 at the top.")]
    symbol: Annotated[str, doc("`circle`, `triangle`, `square`, `pentagon`, or `any` for a wild station.")]
    district: Annotated[str, doc("The key of its district.")]
    departure: Annotated[str | None, doc("The pencil whose line starts here, if any.")] = None
    tourist: Annotated[bool, doc("Whether it is a tourist site.")] = False


class NextStationGuide(Shape, frozen=True):
    """A path on which a tunnel may be drawn, in either direction."""

    between: Annotated[tuple[str, ...], doc("The keys of its two stations.", min_length=2, max_length=2)]
    river: Annotated[bool, doc("Whether it crosses the river.")] = False
    loop: Annotated[bool, doc("Whether it holds a tunnel of the green loop from the start.")] = False
    via: Annotated[tuple[int, ...] | None, doc("The x and y of its bend. Null when it is straight.")] = None


class NextStationSheet(Shape, frozen=True):
    """The map on which every seat draws."""

    id: Id
    key: Annotated[str, doc("The value of the `sheet` option that picks it.")]
    name: Annotated[str, doc("Its name, for a person.")]
    origin: Annotated[str, doc("Where the layout comes from.")]
    city: Annotated[str, doc("Whose rules it is played by: `tokyo` or `london`.")]
    pencils: Annotated[tuple[str, ...], doc("The four colours.")]
    districts: Annotated[tuple[NextStationDistrict, ...], doc("Every district.")]
    stations: Annotated[tuple[NextStationStation, ...], doc("Every station, row by row.")]
    guides: Annotated[tuple[NextStationGuide, ...], doc("Every guide, those of the green loop included.")]
    district_grid: Annotated[
        tuple[tuple[int, ...], ...], doc("For drawing: each cell's index in `districts`, row by row. May be empty.")
    ]
    river_path: Annotated[tuple[tuple[float, ...], ...], doc("For drawing: the river's x, y points. May be empty.")]


def sheet_view(sheet: Sheet) -> NextStationSheet:
    return NextStationSheet(
        id=sheet.id,
        key=sheet.id,
        name=sheet.name,
        origin=sheet.origin,
        city=sheet.city,
        pencils=sheet.pencils,
        districts=tuple(NextStationDistrict(key=each.id, **asdict(each)) for each in sheet.districts),
        stations=tuple(NextStationStation(key=each.id, **asdict(each)) for each in sheet.stations),
        guides=tuple(NextStationGuide(**asdict(each)) for each in sheet.guides),
        district_grid=sheet.district_grid,
        river_path=sheet.river_path,
    )
