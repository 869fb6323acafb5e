"""Table sizes, and the layouts that are known in advance: round robins and knockout brackets.

Players are numbers here, from 0, best seed first.
"""

from math import ceil, comb, gcd

Tables = list[list[int]]


def table_sizes(players: int, size: int, least: int = 2) -> list[int]:
    """As few tables as will do, as even as can be, largest first. Whoever is left over has a bye."""
    for seated in range(players, least - 1, -1):
        tables = ceil(seated / size)
        small, larger = divmod(seated, tables)
        if small >= least:
            return [small + 1] * larger + [small] * (tables - larger)
    return []


def round_robin_length(players: int, size: int, least: int = 2) -> int:
    """The fewest rounds that hold as many meetings as there are pairs."""
    return ceil(comb(players, 2) / sum(comb(each, 2) for each in table_sizes(players, size, least)))


def round_robin(players: int, size: int, number: int) -> Tables | None:
    """Round `number` of a schedule in which no pair meets twice, where arithmetic gives one."""
    tables = _circle(players + players % 2, number - 1) if size == 2 else _grid(ceil(players / size), size, number - 1)
    if tables is None:
        return None
    # Numbers past the field fill the schedule up. They leave a smaller table, or a bye.
    real = ([player for player in table if player < players] for table in tables)
    return sorted((table for table in real if len(table) > 1), key=len, reverse=True)


def _circle(players: int, turn: int) -> Tables:
    ring = players - 1
    return [[turn % ring, ring], *([(turn + step) % ring, (turn - step) % ring] for step in range(1, players // 2))]


def rests(players: int, player: int, rounds: range) -> list[int]:
    """Those of the rounds in which the schedule for tables of 2 gives the player a bye."""
    return [number for number in rounds if (number - 1) % players == player] if players % 2 else []


def starter(players: int, one: int, other: int, number: int) -> int:
    """Which of two starts when they meet in round `number` of the schedule for tables of 2.

    Each player starts every other round, but for one break, and the next cycle turns every pair round.
    """
    ring = players + players % 2 - 1
    low, high = sorted((one, other))
    # In `_circle`, the two stand this many steps to either side of the turn. It is (low - high) / 2, modulo the ring.
    steps = (low - high) * (ring + 1) // 2 % ring
    low_starts = low % 2 == 0 if high == ring else steps % 2 == 1
    turned = (number - 1) // ring % 2 == 1
    return low if low_starts != turned else high


def _grid(width: int, rows: int, slope: int) -> Tables | None:
    """Players stand in rows, and a table is a line across them. Lines of two slopes cross at most once."""
    if width < rows or slope >= width:
        return None
    if gcd(width, 6 if rows == 4 else 2) == 1:
        return [[row * width + (start + row * slope) % width for row in range(rows)] for start in range(width)]
    if width & (width - 1) == 0:
        # Polynomials over GF(2), modulo x^m + x + 1, where x and x + 1 both have inverses.
        doubled = slope * 2 if slope * 2 < width else slope * 2 ^ width ^ 3
        shifts = (0, slope, doubled, doubled ^ slope)
        return [[row * width + (start ^ shifts[row]) for row in range(rows)] for start in range(width)]
    return None


def bracket_byes(players: int) -> int:
    """How many skip a round at tables of 2, so that no later round needs a bye."""
    return (1 << (players - 1).bit_length()) - players


def snake(players: list[int], sizes: list[int]) -> Tables:
    """Deal the seeds back and forth, so that the best meet last. They get the smaller tables."""
    sizes = sorted(sizes)
    tables: Tables = [[] for _ in sizes]
    waiting = iter(players)
    for lap in range(sizes[-1]):
        places = [place for place, size in enumerate(sizes) if size > lap]
        for place in reversed(places) if lap % 2 else places:
            tables[place].append(next(waiting))
    return tables
