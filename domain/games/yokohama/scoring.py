"""Final scoring (Y88 to Y94)."""

from domain.games.yokohama import keys
from domain.games.yokohama.components import Space
from domain.games.yokohama.flags import flags
from domain.games.yokohama.state import State
from domain.games.yokohama.terms import GOODS
from domain.results import StoredLine, StoredResult, StoredStanding

_DUMMY = -1


def turn_order(state: State) -> list[int]:
    """The seats still playing, from the first player on."""
    seats, first = len(state.players), state.first or 0
    return [seat for step in range(seats) if (seat := (first + step) % seats) not in state.resigned]


def _places(strengths: dict[int, tuple[int, int]], prizes: tuple[int, ...]) -> dict[int, int]:
    """Y91: places are never shared, and a dummy's prize goes to nobody."""
    return dict(zip(sorted(strengths, key=strengths.__getitem__, reverse=True), prizes, strict=False))


def _board_places(state: State, spaces: tuple[Space, ...], prizes: tuple[int, ...]) -> dict[int, int]:
    """Y89, V10: most assistants, then the rightmost."""
    strengths: dict[int, tuple[int, int]] = {}
    for position, space in enumerate(spaces):
        dummy = space.dummy and state.table.dummies and state.rulebook
        for seat in (_DUMMY,) if dummy else state.posts.get(space.id, ()):
            if seat not in state.resigned:
                strengths[seat] = (strengths.get(seat, (0, 0))[0] + 1, position)
    return _places(strengths, prizes)


def _technology_places(state: State) -> dict[int, int]:
    """Y90, V11: totals are doubled, because the dummy's ends in a half."""
    data = state.data
    strengths = {
        seat: (2 * sum(data.technology(card).cost for card in cards), -position)
        for position, seat in enumerate(turn_order(state))
        if (cards := state.players[seat].technologies)
    }
    if state.table.dummies and state.rulebook:
        strengths[_DUMMY] = (data.scoring.dummy_technology_halves, 0)
    return _places(strengths, data.scoring.technology)


def _flag_points(state: State, seat: int) -> int:
    """Y92"""
    counts = flags(state.data, state.players[seat]).values()
    sizes = (sum(count > depth for count in counts) for depth in range(max(counts, default=0)))
    return sum(state.data.scoring.flag_sets[size - 1] for size in sizes)


def final_result(state: State) -> StoredResult:
    data, scoring = state.data, state.data.scoring
    church = _board_places(state, data.church, scoring.church)
    customs = _board_places(state, data.customs, scoring.customs)
    technology = _technology_places(state)
    lines = [
        (
            StoredLine(keys.PLAY, player.points),
            StoredLine(keys.CHURCH, church.get(seat, 0)),
            StoredLine(keys.CUSTOMS, customs.get(seat, 0)),
            StoredLine(keys.TECHNOLOGY, technology.get(seat, 0)),
            StoredLine(keys.FLAGS, _flag_points(state, seat)),
            StoredLine(keys.AGENTS, (len(player.agents) - player.agents_used) * scoring.unused_agent),
            StoredLine(keys.IMPORTS, player.imports * scoring.per_import),
            StoredLine(keys.YEN, player.yen // scoring.yen_per_point),
            StoredLine(keys.GOODS, sum(map(player.count, GOODS)) // scoring.goods_per_point),
        )
        for seat, player in enumerate(state.players)
    ]
    totals = [sum(line.points for line in each) for each in lines]
    # Y94: the sort is stable, so equal totals stay in turn order.
    ranked = [*sorted(turn_order(state), key=lambda seat: -totals[seat]), *reversed(state.resigned)]
    return StoredResult(
        tuple(StoredStanding(seat, rank, totals[seat], lines[seat]) for rank, seat in enumerate(ranked, 1))
    )
