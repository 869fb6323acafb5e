"""Seats a round: smaller tables before byes, then no repeat meetings, then like scores, then even turn order."""

from collections import Counter
from itertools import permutations
from math import ceil
from random import Random

import msgspec

from domain.match.terms import Stored
from domain.tournament import designs
from domain.tournament.designs import Tables
from domain.tournament.room import Met, Room, fill
from domain.tournament.terms import Format

_BYES_TO_TRY = 6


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


def seat(field: Field) -> Seating:
    players = list(field.points)
    random = Random(f"{field.lot}/{len(field.past)}")
    met = _meetings(players, field.past)
    had_byes = Counter(player for seating in field.past for player in seating.byes)
    byes = [had_byes[player] for player in players]
    if field.format is Format.KNOCKOUT:
        tables = _bracket(field, met, byes, random)
    else:
        scheduled = _scheduled(field, met, byes, random)
        tables = _searched(field, met, byes, random) if scheduled is None else scheduled
    turns = _turns(field.past)
    seated = {each for table in tables for each in table}
    return Seating(
        tuple(_in_turn_order([players[each] for each in table], turns, random) for table in tables),
        tuple(player for each, player in enumerate(players) if each not in seated),
    )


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


def _scheduled(field: Field, met: Met, byes: list[int], random: Random) -> Tables | None:
    """A round robin keeps to its schedule. A leaver's place stays empty, and a newcomer may fill a spare one."""
    if field.format is not Format.ROUND_ROBIN:
        return None
    circle, size = list(dict.fromkeys((*field.circle, *field.points))), field.table_size
    if field.past and ceil(len(circle) / size) != ceil(len(field.past[0].players) / size):
        return None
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
    unchanged = all(each.players == numbers.keys() for each in field.past)
    if unchanged and any(byes[each] > min(byes) for each in resting):
        return None
    room = Room(tables, met, [0] * len(numbers))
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


def _in_turn_order(table: list[str], turns: dict[str, list[tuple[int, int]]], random: Random) -> tuple[str, ...]:
    """Give each a seat that they have had least, and an early one to those who have sat late."""
    costs = {}
    for player in table:
        had = turns.get(player, [])
        places, lean = [place for place, _ in had], sum(late for _, late in had)
        costs[player] = [
            100 * places.count(place) + (lean + _lateness(place, len(table))) ** 2 for place in range(len(table))
        ]
    drawn = sorted(table, key=lambda _: random.random())
    return min(permutations(drawn), key=lambda order: sum([costs[each][place] for place, each in enumerate(order)]))
