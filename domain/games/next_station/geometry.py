"""Paths on the grid. All of them run along rows, columns and diagonals."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from domain.games.next_station.sheet import GRID, Guide

Point = tuple[int, int]


def path_of(guide: Guide, places: Mapping[str, Point]) -> tuple[Point, ...]:
    first, last = (places[station] for station in guide.between)
    return (first, (guide.via[0], guide.via[1]), last) if guide.via else (first, last)


def heading(start: Point, end: Point) -> Point:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def is_aligned(start: Point, end: Point) -> bool:
    across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
    return start != end and (across == 0 or down == 0 or across == down)


def half_steps(path: Sequence[Point]) -> set[Point]:
    """The points between a path's two stations at every half step, with doubled coordinates.

    Aligned paths can meet only at such points, so two of them cross (N9, T5) exactly when they share one.
    """
    points = []
    for start, end in pairwise(path):
        dx, dy = heading(start, end)
        length = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
        points += [(2 * start[0] + dx * step, 2 * start[1] + dy * step) for step in range(1, 2 * length + 1)]
    return set(points[:-1])


def neighbours(places: Collection[Point]) -> Iterator[tuple[Point, Point]]:
    """Each pair of places that see each other along a row, a column or a diagonal, once."""
    for x, y in places:
        for dx, dy in ((1, 0), (-1, 1), (0, 1), (1, 1)):
            ray = ((x + dx * step, y + dy * step) for step in range(1, GRID))
            if seen := next((point for point in ray if point in places), None):
                yield (x, y), seen


def crosses_river(start: Point, end: Point, river: Sequence[Sequence[float]]) -> bool:
    """Whether the two points lie on opposite banks."""

    def is_left(a: Sequence[float], b: Sequence[float], point: Sequence[float]) -> bool:
        return (b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])

    crossings = sum(
        is_left(a, b, start) != is_left(a, b, end) and is_left(start, end, a) != is_left(start, end, b)
        for a, b in pairwise(river)
    )
    return crossings % 2 == 1
