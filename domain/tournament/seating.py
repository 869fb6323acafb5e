"""Seats a round: smaller tables before byes, then no repeat meetings, then like scores, then even turn order."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from math import ceil
from random import Random

import msgspec
from msgspec.structs import replace

from domain.match.terms import Stored
from domain.tournament import designs, starts
from domain.tournament.designs import Tables
from domain.tournament.room import Met, Room, fill
from domain.tournament.terms import Format

_BYES_TO_TRY = 6
_ROUNDS_FORESEEN = 5


class Seating(Stored, frozen=True):
    tables: tuple[tuple[str, ...], ...]
    """Each in turn order."""
    byes: tuple[str, ...] = ()

    @property
    def players(self) -> set[str]:
        return {*self.byes, *(player for table in self.tables for player in table)}


class Field(msgspec.Struct, frozen=True):
    """All that a seating depends on. It is small, since it travels to another process."""

    format: Format
    table_size: int
    points: dict[str, float]
    """Those to seat, best seed first."""
    past: tuple[Seating, ...] = ()
    lot: str = ""
    """Settles what nothing else does."""
    least: int = 2
    circle: tuple[str, ...] = ()
    """The places of a round robin's schedule so far. Those who have left keep theirs."""
    played: tuple[Seating, ...] | None = None
    """`past` with only the games that took place, and walkovers as byes. The first policy has None."""
    rounds: int | None = None
    """How many are planned. None is one cycle of a round robin."""

    @property
    def counted(self) -> tuple[Seating, ...]:
        """The past that says who has met, who has had a bye, and who has had which turn order."""
        return self.past if self.played is None else self.played


def seat(field: Field) -> Seating:
    random = _lot(field)
    seating, turns = _grouped(field, random), _turns(field.counted)
    starters: Sequence[str | None] = [None] * len(seating.tables)
    if field.format is Format.ROUND_ROBIN and field.played is not None:
        starters = _starters(field, seating)
    tables = (
        _in_turn_order(table, turns, random, first) for table, first in zip(seating.tables, starters, strict=True)
    )
    return Seating(tuple(tables), seating.byes)


def _lot(field: Field) -> Random:
    return Random(f"{field.lot}/{len(field.past)}")


def _grouped(field: Field, random: Random) -> Seating:
    """Who shares a table, not yet in turn order."""
    players = list(field.points)
    tables = _scheduled(field, random) if field.format is Format.ROUND_ROBIN else None
    if tables is None:
        search = _bracket if field.format is Format.KNOCKOUT else _searched
        tables = search(field, _meetings(players, field.counted), _byes(players, field.counted), random)
    seated = {each for table in tables for each in table}
    return Seating(
        tuple(tuple(players[each] for each in table) for table in tables),
        tuple(player for each, player in enumerate(players) if each not in seated),
    )


def _starters(field: Field, seating: Seating) -> list[str]:
    """Who starts each table of a round robin. Its last rounds are seated ahead, so that the starts end up even."""
    planned = field.rounds or designs.round_robin_length(len(field.points), field.table_size, field.least)
    left = planned - len(field.past)
    had = Counter(table[0] for each in field.counted for table in each.tables)
    wanted = _scheduled_starters(field, seating)
    if left > _ROUNDS_FORESEEN and field.table_size == 2 and _keeps_schedule(field):
        return [player for player in wanted if player]
    tables, count = list(seating.tables), len(seating.tables)
    for _ in range(left - 1 if left <= _ROUNDS_FORESEEN else 0):
        field = replace(field, past=(*field.past, seating), played=(*field.counted, seating), circle=_circle(field))
        seating = _grouped(field, _lot(field))
        tables += seating.tables
        wanted += _scheduled_starters(field, seating)
    return starts.even_out(tables, wanted, had)[:count]


def _scheduled_starters(field: Field, seating: Seating) -> list[str | None]:
    """Only tables of 2 have a schedule for their starts."""
    if field.table_size > 2 or not _keeps_schedule(field):
        return [None] * len(seating.tables)
    circle, number = _circle(field), len(field.past) + 1
    places = {player: place for place, player in enumerate(circle)}
    return [circle[designs.starter(len(circle), places[one], places[other], number)] for one, other in seating.tables]


def _circle(field: Field) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*field.circle, *field.points)))


def _keeps_schedule(field: Field) -> bool:
    """Whether every newcomer has found a spare place."""
    size = field.table_size
    return not field.past or ceil(len(_circle(field)) / size) == ceil(len(field.past[0].players) / size)


def _byes(players: list[str], past: tuple[Seating, ...]) -> list[int]:
    had = Counter(player for seating in past for player in seating.byes)
    return [had[player] for player in players]


def _meetings(players: list[str], past: tuple[Seating, ...]) -> Met:
    numbers = {player: number for number, player in enumerate(players)}
    met: list[dict[int, int]] = [{} for _ in players]
    for seating in past:
        for table in seating.tables:
            for one, other in permutations([numbers[player] for player in table if player in numbers], 2):
                # A third meeting is worse than two second ones.
                met[one][other] = 2 * met[one].get(other, 0) + 1
    return met


def _bracket(field: Field, met: Met, byes: list[int], random: Random) -> Tables:
    count = len(byes)
    sizes = designs.table_sizes(count, field.table_size, field.least)
    if field.table_size == 2:
        sizes = [2] * ((count - designs.bracket_byes(count)) // 2)
    playing = sorted(sorted(range(count), key=byes.__getitem__)[count - sum(sizes) :])
    # With seeds for points, a repeat is mended by swapping the closest seeds.
    room = Room(designs.snake(playing, sizes), met, range(count))
    room.part_repeats(random)
    return room.tables


def _scheduled(field: Field, random: Random) -> Tables | None:
    """A round robin keeps to its schedule. A leaver's place stays empty, and a newcomer may fill a spare one.

    It goes by who was seated, so a walkover is not played again at the cost of another pair.
    """
    if not _keeps_schedule(field):
        return None
    circle, size = _circle(field), field.table_size
    places = designs.round_robin(len(circle), size, len(field.past) + 1)
    if not places or list(map(len, places)) != designs.table_sizes(len(circle), size, field.least):
        return None
    numbers = {player: number for number, player in enumerate(field.points)}
    present = ([numbers[circle[place]] for place in table if circle[place] in numbers] for table in places)
    tables = [table for table in present if len(table) >= field.least]
    resting = set(numbers.values()).difference(*tables)
    if resting and size > 2:
        return None
    # The organiser's swaps may have spent a bye or a meeting ahead of the schedule.
    byes = _byes(list(numbers), field.past)
    unchanged = all(each.players == numbers.keys() for each in field.past)
    if unchanged and any(byes[each] > min(byes) for each in resting):
        return None
    room = Room(tables, _meetings(list(numbers), field.past), [0] * len(numbers))
    room.part_repeats(random)
    return room.tables


def _searched(field: Field, met: Met, byes: list[int], random: Random) -> Tables:
    swiss = field.format is Format.SWISS
    points = [round(each * 1000) if swiss else 0 for each in field.points.values()]
    order = sorted(range(len(points)), key=lambda each: (-points[each], random.random()))
    sizes = designs.table_sizes(len(order), field.table_size, field.least)
    rooms = []
    known = set[str]().union(*(seating.players for seating in field.past))
    new = [player not in known for player in field.points]
    for resting in _bye_choices(order, byes, new, len(order) - sum(sizes)):
        rooms.append(Room(fill([each for each in order if each not in resting], sizes, met), met, points))
        rooms[-1].part_repeats(random)
        if not rooms[-1].repeats:
            break
    room = min(rooms, key=lambda each: each.repeats)
    room.group_by_points()
    return sorted(room.tables, key=lambda table: -sum(points[each] for each in table) / len(table))


def _bye_choices(order: list[int], byes: list[int], new: list[bool], count: int) -> list[list[int]]:
    """The lowest placed of those with the fewest byes. A newcomer came to play, and so goes to the back."""
    if not count:
        return [[]]
    queue = order[::-1]
    queue.sort(key=lambda each: (byes[each], new[each]))
    sure, rest = queue[: count - 1], queue[count - 1 :]
    return [[*sure, each] for each in rest[:_BYES_TO_TRY] if byes[each] == byes[rest[0]]]


def _turns(past: tuple[Seating, ...]) -> dict[str, list[tuple[int, int]]]:
    turns: dict[str, list[tuple[int, int]]] = {}
    for seating in past:
        for table in seating.tables:
            for place, player in enumerate(table):
                turns.setdefault(player, []).append((place, _lateness(place, len(table))))
    return turns


def _lateness(place: int, size: int) -> int:
    """From -6 for the first seat to 6 for the last, at a table of any size."""
    return 12 * place // (size - 1) - 6


def _in_turn_order(
    table: Sequence[str], turns: dict[str, list[tuple[int, int]]], random: Random, first: str | None
) -> tuple[str, ...]:
    """Give each a seat that they have had least, and an early one to those who have sat late. `first` must start."""
    costs = {}
    for player in table:
        had = turns.get(player, [])
        places, lean = [place for place, _ in had], sum(late for _, late in had)
        costs[player] = [
            100 * places.count(place) + (lean + _lateness(place, len(table))) ** 2 for place in range(len(table))
        ]
    drawn = sorted(table, key=lambda _: random.random())
    orders = (order for order in permutations(drawn) if first in (None, order[0]))
    return min(orders, key=lambda order: sum([costs[each][place] for place, each in enumerate(order)]))
