"""Builds a view from permitted fields. Each part is cached by what it shows, so an unchanged part is one object.

Each cache's key has the components, and each language has its own copy of them. So no part crosses languages.
"""

from copy import copy
from functools import lru_cache

from domain.game import Viewer
from domain.games.yokohama import shapes
from domain.games.yokohama.components import Components, action, face
from domain.games.yokohama.flags import flags
from domain.games.yokohama.moves import amounts
from domain.games.yokohama.names import technology_name
from domain.games.yokohama.prompts import prompt
from domain.games.yokohama.reference import reference
from domain.games.yokohama.state import Player, State, Tile
from domain.games.yokohama.terms import AGENT, Measure, Nation, Step, technology_of
from domain.games.yokohama.tile_names import tile_name
from domain.language import _, cached_by_language

_Posts = tuple[tuple[str, tuple[int, ...]], ...]
_Counts = tuple[shapes.YokohamaNationCount, ...]


@cached_by_language(maxsize=64)
def _own_copy(data: Components) -> Components:
    """Components are compared by identity. This costs a view one call, where `cached_by_language` would cost thirty."""
    return copy(data)


@lru_cache(maxsize=256)
def _order(data: Components, card: str) -> shapes.YokohamaOrder:
    order = data.orders[card]
    return shapes.YokohamaOrder(card, card, order.nation, amounts(order.cost), amounts(order.reward))


@lru_cache(maxsize=4096)
def _orders(data: Components, cards: tuple[str, ...]) -> tuple[shapes.YokohamaOrder, ...]:
    return tuple(_order(data, card) for card in cards)


@lru_cache(maxsize=256)
def _technology(data: Components, card: str) -> shapes.YokohamaTechnology:
    printed = data.technology(card)
    name = technology_name(technology_of(card))
    return shapes.YokohamaTechnology(card, card, name, printed.nation, printed.cost, _(printed.description))


@lru_cache(maxsize=256)
def _token(data: Components, token: str) -> shapes.YokohamaToken:
    return shapes.YokohamaToken(token, token, amounts(data.tokens[token]))


@lru_cache(maxsize=4096)
def _site(data: Components, name: str, shops: tuple[int | None, ...], house: int | None) -> shapes.YokohamaSite:
    site = data.sites[name]
    plots = tuple(shapes.YokohamaPlot(amounts(reward), owner) for reward, owner in zip(site.shops, shops, strict=True))
    return shapes.YokohamaSite(name, name, plots, shapes.YokohamaPlot(amounts(site.trading_house), house))


@lru_cache(maxsize=16384)
def _tile(data: Components, tile: Tile, presidents: tuple[int, ...], station: bool) -> shapes.YokohamaTile:
    printed, area = face(data, tile.id), action(data, tile.id)
    slot = next(slot for slot in data.table(len(tile.assistants)).slots if slot.id == tile.slot)
    return shapes.YokohamaTile(
        id=tile.id,
        key=tile.id,
        name=tile_name(tile.id).alone,
        area=printed.area,
        production=printed.production,
        description=_(area.description),
        by_power=area.by_power,
        slot=slot.id,
        row=slot.row,
        x=slot.x,
        neighbours=tile.neighbours,
        assistants=tile.assistants,
        presidents=presidents,
        station=station,
        site=_site(data, tile.site, tile.shops, tile.trading_house) if tile.site else None,
        token=_token(data, tile.token) if tile.token else None,
    )


@lru_cache(maxsize=4096)
def _board(data: Components, tile: str, cards: tuple[str | None, ...]) -> shapes.YokohamaBoard:
    of_orders = action(data, tile).step is Step.ORDERS
    slots = (
        shapes.YokohamaCardSlot(slot + 1, 0, _order(data, card) if card else None, None)
        if of_orders
        else shapes.YokohamaCardSlot(
            slot + 1, data.prices.surcharges[slot], None, _technology(data, card) if card else None
        )
        for slot, card in enumerate(cards)
    )
    return shapes.YokohamaBoard(tile, tuple(slots))


@lru_cache(maxsize=2048)
def _spaces(data: Components, church: bool, dummies: bool, posts: _Posts) -> tuple[shapes.YokohamaSpace, ...]:
    owners = {post: seats[0] for post, seats in posts}
    return tuple(
        shapes.YokohamaSpace(
            space.id, space.id, space.needs, amounts(space.reward), owners.get(space.id), dummies and space.dummy
        )
        for space in (data.church if church else data.customs)
    )


@lru_cache(maxsize=128)
def _conditions(data: Components, card: str) -> tuple[shapes.YokohamaCondition, ...]:
    at_least = data.achievements[card].at_least
    return tuple(shapes.YokohamaCondition(Measure(what.upper()), least) for what, least in at_least.items())


@lru_cache(maxsize=1024)
def _achievement(data: Components, card: str, claimed_by: tuple[int, ...]) -> shapes.YokohamaAchievement:
    printed = data.achievements[card]
    return shapes.YokohamaAchievement(
        card, card, _(printed.description), _conditions(data, card), printed.first, printed.later, claimed_by
    )


@lru_cache(maxsize=1024)
def _nation_counts(counts: tuple[int, ...]) -> _Counts:
    return tuple(map(shapes.YokohamaNationCount, Nation, counts))


@lru_cache(maxsize=2048)
def _agent_supply(data: Components, gained: tuple[Nation, ...]) -> _Counts:
    return _nation_counts(tuple(data.agents[nation] - gained.count(nation) for nation in Nation))


@lru_cache(maxsize=8192)
def _player(
    data: Components, seat: int, player: Player, known: bool, resigned: bool, over: bool
) -> shapes.YokohamaPlayer:
    held = flags(data, player)
    secrets = None
    if known:
        secrets = shapes.YokohamaSecrets(
            _orders(data, player.orders), _orders(data, player.dealt), _orders(data, player.discarded)
        )
    return shapes.YokohamaPlayer(
        seat=seat,
        points=player.points,
        yen=player.yen,
        imports=player.imports,
        copper=player.copper,
        silk=player.silk,
        tea=player.tea,
        fish=player.fish,
        president=player.president,
        hand=shapes.YokohamaPieces(player.assistants, player.shops, player.trading_houses),
        warehouse=shapes.YokohamaPieces(player.stored_assistants, player.stored_shops, player.stored_trading_houses),
        order_count=len(player.orders),
        choosing=bool(player.dealt) and not over,
        secrets=secrets,
        fulfilled=_orders(data, player.fulfilled),
        technologies=tuple(_technology(data, card) for card in player.technologies),
        flags=_nation_counts(tuple(held[nation] for nation in Nation)),
        tokens=tuple(_token(data, token) for token in player.tokens),
        agents=player.agents,
        agents_used=player.agents_used,
        resigned=resigned,
    )


def _turn(state: State) -> shapes.YokohamaTurn:
    turn, task = state.turn, state.task
    seat = None if task.step in (Step.KEEP, Step.OVER) else turn.seat
    return shapes.YokohamaTurn(
        seat=seat,
        step=task.step,
        prompt=prompt(state),
        left=task.left,
        chosen=task.chosen,
        tile=turn.tile or None,
        power=turn.power or None,
        agent_sent=AGENT in turn.used,
        technologies_used=tuple(card for card in turn.used if card != AGENT),
    )


def view(state: State, viewer: Viewer) -> shapes.YokohamaView:
    data, table, posts = _own_copy(state.data), state.table, tuple(state.posts.items())
    presidents: dict[str | None, tuple[int, ...]] = {}
    for seat, player in enumerate(state.players):
        presidents[player.president] = (*presidents.get(player.president, ()), seat)
    return shapes.YokohamaView(
        variant=state.variant,
        round=state.turn.round,
        max_rounds=state.max_rounds,
        last_round=state.last_round,
        ending=state.ending,
        first_player=state.first,
        turn=_turn(state) if state.tiles else None,
        tiles=tuple(
            _tile(data, tile, presidents.get(name, ()), name == state.station) for name, tile in state.tiles.items()
        ),
        players=tuple(
            _player(data, seat, player, viewer.knows(seat), seat in state.resigned, state.task.step is Step.OVER)
            for seat, player in enumerate(state.players)
        ),
        boards=tuple(_board(data, tile, cards) for tile, cards in sorted(state.boards.items())),
        church=_spaces(data, True, table.dummies, posts),
        customs=_spaces(data, False, table.dummies, posts),
        assistants_to_end=table.assistants_to_end,
        achievements=tuple(_achievement(data, card, state.posts.get(card, ())) for card in state.achievements),
        agent_supply=_agent_supply(data, tuple(agent for player in state.players for agent in player.agents)),
        order_deck=state.orders.size,
        technology_deck=state.technologies.size,
        reference=reference(data),
        dummies_ranked=table.dummies and state.rulebook,
    )
