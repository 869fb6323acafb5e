"""The part of the view that a player aid would print: rates, prices and final scoring."""

from functools import lru_cache
from typing import Annotated

from domain.games.yokohama.components import Components
from domain.games.yokohama.moves import Amounts, amounts
from domain.shape import Shape, doc


class YokohamaExchange(Shape, frozen=True):
    """One exchange that Chinatown offers."""

    cost: Annotated[Amounts, doc("What is paid.")]
    reward: Annotated[Amounts, doc("What it brings, without technologies.")]


class YokohamaWarehousePrices(Shape, frozen=True):
    """The yen that a warehouse take costs. An assistant is free."""

    shop: Annotated[int, doc("For each shop.")]
    trading_houses: Annotated[tuple[int, ...], doc("For a player's first to fourth trading house.")]


class YokohamaFinalScoring(Shape, frozen=True):
    """What the end of the game adds to the points from play."""

    church: Annotated[tuple[int, ...], doc("Points for first and second place on the Church board.")]
    customs: Annotated[tuple[int, ...], doc("Points for first and second place on the Customs board.")]
    technology: Annotated[tuple[int, ...], doc("Points for the highest and second highest sum of technology costs.")]
    dummy_technology: Annotated[float, doc("The dummy's sum of technology costs, in a 2-player RULEBOOK game.")]
    flag_sets: Annotated[tuple[int, ...], doc("Points for a set of 1 to 5 different flags.")]
    per_unused_agent: Annotated[int, doc("Points for each unused foreign agent.")]
    per_import: Annotated[int, doc("Points for each import.")]
    yen_per_point: Annotated[int, doc("So many yen score 1 point.")]
    goods_per_point: Annotated[int, doc("So many goods, in any mix, score 1 point.")]


class YokohamaReference(Shape, frozen=True):
    """The figures that are on no card or tile."""

    exchanges: Annotated[tuple[YokohamaExchange, ...], doc("Chinatown's rates.")]
    donations: Annotated[Amounts, doc("The Church's donations. Each adds 1 faith, once in an activation.")]
    warehouse_prices: Annotated[YokohamaWarehousePrices, doc("What buildings cost to bring from the warehouse.")]
    yen_per_import: Annotated[int, doc("The yen that stand in for 1 import, for a second order or a technology.")]
    final_scoring: Annotated[YokohamaFinalScoring, doc("The tables of final scoring.")]


@lru_cache(maxsize=8)
def reference(data: Components) -> YokohamaReference:
    scoring = data.scoring
    return YokohamaReference(
        exchanges=tuple(YokohamaExchange(amounts(each.cost), amounts(each.reward)) for each in data.exchanges),
        donations=amounts(data.donations),
        warehouse_prices=YokohamaWarehousePrices(data.prices.shop, data.prices.trading_houses),
        yen_per_import=data.prices.yen_per_import,
        final_scoring=YokohamaFinalScoring(
            church=scoring.church,
            customs=scoring.customs,
            technology=scoring.technology,
            dummy_technology=scoring.dummy_technology_halves / 2,
            flag_sets=scoring.flag_sets,
            per_unused_agent=scoring.unused_agent,
            per_import=scoring.per_import,
            yen_per_point=scoring.yen_per_point,
            goods_per_point=scoring.goods_per_point,
        ),
    )
