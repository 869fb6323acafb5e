"""The types of the view."""

from typing import Annotated

from domain.game import View
from domain.games.yokohama.moves import Amounts
from domain.games.yokohama.reference import YokohamaReference
from domain.games.yokohama.terms import Area, Ending, Measure, Nation, Step, Variant
from domain.shape import Shape, deprecated, doc

_OldId = Annotated[
    str,
    deprecated("The same as `key`.", "Use `key`. Pieces repeat in every match, so a cache must not file them by id."),
]


class YokohamaOrder(Shape, frozen=True):
    """An order card."""

    id: _OldId
    key: Annotated[str, doc("Such as order-07.")]
    nation: Annotated[Nation, doc("Its flag.")]
    cost: Annotated[Amounts, doc("The goods that fulfil it.")]
    reward: Annotated[Amounts, doc("What fulfilling it brings.")]


class YokohamaTechnology(Shape, frozen=True):
    """A technology card."""

    id: _OldId
    key: Annotated[str, doc("Such as ball-2.")]
    name: Annotated[str, doc("Two cards may share a name.")]
    nation: Annotated[Nation, doc("Its flag.")]
    cost: Annotated[int, doc("The printed cost.")]
    description: Annotated[str, doc("Its effect, in one line.")]


class YokohamaToken(Shape, frozen=True):
    """A five-power token."""

    id: _OldId
    key: Annotated[str, doc("Such as token-tea-01.")]
    reward: Annotated[Amounts, doc("What taking it brings.")]


class YokohamaPlot(Shape, frozen=True):
    """A space for one building."""

    reward: Annotated[Amounts, doc("What building here brings.")]
    owner: Annotated[int | None, doc("The seat that built here.")]


class YokohamaSite(Shape, frozen=True):
    """The building site of a tile."""

    id: _OldId
    key: Annotated[str, doc("Such as site-03.")]
    shops: Annotated[tuple[YokohamaPlot, ...], doc("Shop spaces 1 to 4.")]
    trading_house: Annotated[YokohamaPlot, doc("The trading house space.")]


class YokohamaTile(Shape, frozen=True):
    """A tile of the city, with all that stands on it."""

    id: _OldId
    key: Annotated[str, doc("The name that moves use, such as silk-mill-1.")]
    name: Annotated[str, doc("The name for a person.")]
    area: Annotated[Area, doc("Its kind.")]
    production: Annotated[bool, doc("A production tile. The others, but for the Canal, are commercial.")]
    description: Annotated[str, doc("Its action, in one line.")]
    by_power: Annotated[tuple[int, ...], doc("The figure of its action at power 1 to 5.")]
    slot: Annotated[str, doc("Its place in the layout, such as r2-c1.")]
    row: Annotated[int, doc("From 1 at the top.")]
    x: Annotated[int, doc("Its left edge, in half tile widths from 0.")]
    neighbours: Annotated[tuple[str, ...], doc("The keys of the adjacent tiles.")]
    assistants: Annotated[tuple[int, ...], doc("How many assistants each seat has here, by seat.")]
    presidents: Annotated[tuple[int, ...], doc("The seats whose President is here.")]
    station: Annotated[bool, doc("The station is here.")]
    site: Annotated[YokohamaSite | None, doc("Null on the Canal.")]
    token: Annotated[YokohamaToken | None, doc("Null once taken, and on the Canal.")]


class YokohamaCardSlot(Shape, frozen=True):
    """A slot of a board. It holds an order, a technology or nothing."""

    slot: Annotated[int, doc("From 1 on the left.")]
    surcharge: Annotated[int, doc("What the slot adds to a technology's cost.")]
    order: Annotated[YokohamaOrder | None, doc("The order here.")]
    technology: Annotated[YokohamaTechnology | None, doc("The technology here.")]


class YokohamaBoard(Shape, frozen=True):
    """The face-up cards of the Port, Dock, Laboratory or Research Center."""

    tile: Annotated[str, doc("The key of its tile.")]
    slots: Annotated[tuple[YokohamaCardSlot, ...], doc("From left to right.")]


class YokohamaSpace(Shape, frozen=True):
    """A space of the Church or Customs board."""

    id: _OldId
    key: Annotated[str, doc("Such as church-3.")]
    needs: Annotated[int, doc("The faith or the imports that it needs.")]
    reward: Annotated[Amounts, doc("What taking it brings.")]
    owner: Annotated[int | None, doc("The seat whose assistant is here.")]
    dummy: Annotated[bool, doc("A dummy blocks it.")]


class YokohamaCondition(Shape, frozen=True):
    """One thing that an achievement asks for."""

    measure: Annotated[Measure, doc("What is counted.")]
    at_least: Annotated[int, doc("The least that meets it.")]


class YokohamaAchievement(Shape, frozen=True):
    """An achievement in play."""

    id: _OldId
    key: Annotated[str, doc("Such as a-copper-5.")]
    description: Annotated[str, doc("Its condition, in one line.")]
    conditions: Annotated[tuple[YokohamaCondition, ...], doc("The same as data. All must hold at once.")]
    points_first: Annotated[int, doc("For the first claimer.")]
    points_later: Annotated[int, doc("For each later claimer.")]
    claimed_by: Annotated[tuple[int, ...], doc("Seats, in the order of their claims.")]


class YokohamaNationCount(Shape, frozen=True):
    """So many flags or foreign agents of one nation."""

    nation: Annotated[Nation, doc("The nation.")]
    count: Annotated[int, doc("How many.")]


class YokohamaPieces(Shape, frozen=True):
    """The pieces in a hand or a warehouse."""

    assistants: Annotated[int, doc("How many assistants.")]
    shops: Annotated[int, doc("How many shops.")]
    trading_houses: Annotated[int, doc("How many trading houses.")]


class YokohamaSecrets(Shape, frozen=True):
    """The cards that only their owner sees."""

    orders: Annotated[tuple[YokohamaOrder, ...], doc("The orders in hand.")]
    dealt: Annotated[tuple[YokohamaOrder, ...], doc("The two to choose from, until one is kept.")]
    discarded: Annotated[tuple[YokohamaOrder, ...], doc("What was not kept.")]


class YokohamaPlayer(Shape, frozen=True):
    """What one seat has."""

    seat: Annotated[int, doc("The seat's index.")]
    points: Annotated[int, doc("Points from play, without final scoring.")]
    yen: Annotated[int, doc("Money.")]
    imports: Annotated[int, doc("Crates of imports.")]
    copper: Annotated[int, doc("Copper held.")]
    silk: Annotated[int, doc("Silk held.")]
    tea: Annotated[int, doc("Tea held.")]
    fish: Annotated[int, doc("Fish held.")]
    president: Annotated[str | None, doc("The key of the President's tile. Null in hand.")]
    hand: Annotated[YokohamaPieces, doc("Pieces ready for use.")]
    warehouse: Annotated[YokohamaPieces, doc("Pieces not yet available.")]
    order_count: Annotated[int, doc("How many orders are in hand.")]
    choosing: Annotated[bool, doc("The seat has yet to keep its first order.")]
    secrets: Annotated[YokohamaSecrets | None, doc("Null unless the viewer may see this seat's cards.")]
    fulfilled: Annotated[tuple[YokohamaOrder, ...], doc("Fulfilled orders.")]
    technologies: Annotated[tuple[YokohamaTechnology, ...], doc("Technologies owned.")]
    flags: Annotated[tuple[YokohamaNationCount, ...], doc("The flags on those orders and technologies.")]
    tokens: Annotated[tuple[YokohamaToken, ...], doc("Five-power tokens taken.")]
    agents: Annotated[tuple[Nation, ...], doc("Foreign agents gained, used or not.")]
    agents_used: Annotated[int, doc("How many of them are used.")]
    resigned: Annotated[bool, doc("The seat has left the game.")]


class YokohamaTurn(Shape, frozen=True):
    """The decision that the game waits for."""

    seat: Annotated[int | None, doc("Whose turn it is. Null in the opening and after the end.")]
    step: Annotated[Step, doc("The current step.")]
    prompt: Annotated[str, doc("What the step asks, for a person.")]
    left: Annotated[int, doc("The step's figure: uses left, slots in reach, industry, faith or most imports.")]
    chosen: Annotated[
        tuple[str, ...], doc("So far in this step: tiles placed on, donations, picks, the order or the source.")
    ]
    tile: Annotated[str | None, doc("The key of the tile being activated.")]
    power: Annotated[int | None, doc("The power of that activation.")]
    agent_sent: Annotated[bool, doc("This turn's one foreign agent has been sent.")]
    technologies_used: Annotated[tuple[str, ...], doc("The keys of the once-a-turn cards that this turn has spent.")]


class YokohamaView(View, frozen=True):
    """A game of Yokohama as one viewer sees it."""

    variant: Annotated[Variant, doc("The rules in use.")]
    round: Annotated[int, doc("From 1. It is 0 in the opening.")]
    max_rounds: Annotated[int, doc("The game is scored after this round at the latest.")]
    last_round: Annotated[int | None, doc("The final round, once the end is triggered.")]
    ending: Annotated[Ending | None, doc("What triggered the end, or ended the game.")]
    first_player: Annotated[int | None, doc("The seat that starts each round. Null before setup.")]
    turn: Annotated[YokohamaTurn | None, doc("The current decision. Null before setup.")]
    tiles: Annotated[tuple[YokohamaTile, ...], doc("The city, row by row.")]
    players: Annotated[tuple[YokohamaPlayer, ...], doc("By seat.")]
    boards: Annotated[tuple[YokohamaBoard, ...], doc("The boards of orders and technologies.")]
    church: Annotated[tuple[YokohamaSpace, ...], doc("The Church board, from left to right.")]
    customs: Annotated[tuple[YokohamaSpace, ...], doc("The Customs board, from left to right.")]
    assistants_to_end: Annotated[int, doc("So many assistants on either of those boards trigger the end.")]
    achievements: Annotated[tuple[YokohamaAchievement, ...], doc("The three in play.")]
    agent_supply: Annotated[tuple[YokohamaNationCount, ...], doc("The foreign agents left.")]
    order_deck: Annotated[int, doc("How many orders are in the deck.")]
    technology_deck: Annotated[int, doc("How many technologies are in the deck.")]
    reference: Annotated[YokohamaReference, doc("Rates, prices and final scoring. They never change during a match.")]
    dummies_ranked: Annotated[
        bool, doc("Dummies take places in final scoring: at the Church, at Customs and in technology.")
    ] = False
