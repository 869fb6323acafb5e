"""Every field of the view, against the state and the data file as plain JSON."""

import json
from functools import cache

import msgspec
import pytest

from domain.game import SPECTATOR, Viewer
from domain.games.yokohama.components import published
from domain.games.yokohama.prompts import prompt
from tests.domain.games.yokohama.recorded import RECORDED
from tests.domain.games.yokohama.table import GAME, STOCK, Match, Table

DATA = json.loads(published())
NATIONS = ("BRITAIN", "USA", "FRANCE", "GERMANY", "NETHERLANDS")
ITEMS = (*STOCK, "any_goods", "warehouse_takes", "assistant_moves")
FACES = {face["id"]: face for face in DATA["tiles"]}


def plain(value):
    return json.loads(msgspec.json.encode(value))


def amounts(bundle):
    return [{"item": item.upper(), "count": bundle[item]} for item in ITEMS if item in bundle]


def by_nation(count):
    return [{"nation": nation, "count": count(nation)} for nation in NATIONS]


@cache
def order(id):
    card = DATA["orders"][id]
    return {
        "id": id,
        "key": id,
        "nation": card["nation"],
        "cost": amounts(card["cost"]),
        "reward": amounts(card["reward"]),
    }


@cache
def technology(id):
    name = DATA["technology_cards"][id]
    printed = {field: DATA["technologies"][name][field] for field in ("nation", "cost", "description")}
    return {"id": id, "key": id, "name": name.replace("-", " ").title(), **printed}


@cache
def token(id):
    return {"id": id, "key": id, "reward": amounts(DATA["tokens"][id])}


@cache
def site(id, shops, house):
    rewards = DATA["sites"][id]
    return {
        "id": id,
        "key": id,
        "shops": [{"reward": amounts(each), "owner": shops[index]} for index, each in enumerate(rewards["shops"])],
        "tradingHouse": {"reward": amounts(rewards["trading_house"]), "owner": house},
    }


def tile(state, held, slot):
    face = FACES[held.id]
    return {
        "id": held.id,
        "key": held.id,
        "name": held.id.replace("-", " ").title(),
        "area": face["area"],
        "production": face["production"],
        "description": DATA["areas"][face["area"]]["description"],
        "byPower": DATA["areas"][face["area"]]["by_power"],
        "slot": slot["id"],
        "row": slot["row"],
        "x": slot["x"],
        "neighbours": list(held.neighbours),
        "assistants": list(held.assistants),
        "presidents": [seat for seat, each in enumerate(state.players) if each.president == held.id],
        "station": state.station == held.id,
        "site": held.site and site(held.site, held.shops, held.trading_house),
        "token": held.token and token(held.token),
    }


def player(state, seat, viewer):
    held = state.players[seat]
    fulfilled, technologies = [*map(order, held.fulfilled)], [*map(technology, held.technologies)]
    secrets = {part: [*map(order, getattr(held, part))] for part in ("orders", "dealt", "discarded")}
    return {item: getattr(held, item) for item in STOCK} | {
        "seat": seat,
        "president": held.president,
        "hand": {"assistants": held.assistants, "shops": held.shops, "tradingHouses": held.trading_houses},
        "warehouse": {
            "assistants": held.stored_assistants,
            "shops": held.stored_shops,
            "tradingHouses": held.stored_trading_houses,
        },
        "orderCount": len(held.orders),
        "choosing": held.dealt != (),
        "secrets": secrets if viewer.sees_all or viewer.seat == seat else None,
        "fulfilled": fulfilled,
        "technologies": technologies,
        "flags": by_nation([card["nation"] for card in fulfilled + technologies].count),
        "tokens": [*map(token, held.tokens)],
        "agents": list(held.agents),
        "agentsUsed": held.agents_used,
        "resigned": seat in state.resigned,
    }


@cache
def board(name, cards):
    of_orders = name in ("port", "dock")
    slots = [
        {
            "slot": index + 1,
            "surcharge": 0 if of_orders else (0, 0, 1, 1, 2, 2)[index],
            "order": order(card) if card and of_orders else None,
            "technology": technology(card) if card and not of_orders else None,
        }
        for index, card in enumerate(cards)
    ]
    return {"tile": name, "slots": slots}


def spaces(state, name):
    return [
        {
            "id": space["id"],
            "key": space["id"],
            "needs": space["needs"],
            "reward": amounts(space["reward"]),
            "owner": state.posts.get(space["id"], [None])[0],
            "dummy": len(state.players) == 2 and space["id"] == f"{name}-4",
        }
        for space in DATA[name]
    ]


def achievement(state, id):
    card = DATA["achievements"][id]
    return {
        "id": id,
        "key": id,
        "description": card["description"],
        "conditions": [{"measure": what.upper(), "atLeast": least} for what, least in card["at_least"].items()],
        "pointsFirst": card["first"],
        "pointsLater": card["later"],
        "claimedBy": list(state.posts.get(id, ())),
    }


RATES = {"copper": 2, "silk": 2, "tea": 1, "fish": 1}
TRADES = [({good: 1}, {"yen": yen}) for good, yen in RATES.items()]
TRADES += [(yen, good) for good, yen in TRADES] + [({"yen": 4}, {"imports": 1})]
REFERENCE = {
    "exchanges": [{"cost": amounts(cost), "reward": amounts(reward)} for cost, reward in TRADES],
    "donations": amounts(dict.fromkeys(RATES, 1) | {"yen": 2, "imports": 1}),
    "warehousePrices": {"shop": 2, "tradingHouses": [4, 5, 6, 7]},
    "yenPerImport": 2,
    "finalScoring": {
        "church": [6, 3],
        "customs": [8, 4],
        "technology": [10, 5],
        "dummyTechnology": 7.5,
        "flagSets": [0, 2, 4, 8, 12],
        "perUnusedAgent": 1,
        "perImport": 1,
        "yenPerPoint": 2,
        "goodsPerPoint": 3,
    },
}


def check(state, viewer):
    seats, turn, task = len(state.players), state.turn, state.task
    slots = DATA["tables"][seats - 2]["slots"]
    agents = [agent for each in state.players for agent in each.agents]
    shown = plain(GAME.view(state, viewer))
    assert shown.pop("type") == "YokohamaView"
    assert shown == {
        "variant": state.variant,
        "round": turn.round,
        "maxRounds": state.max_rounds,
        "lastRound": state.last_round,
        "ending": state.ending,
        "firstPlayer": state.first,
        "turn": {
            "seat": None if task.step in ("KEEP", "OVER") else turn.seat,
            "step": task.step,
            "prompt": prompt(state),
            "left": task.left,
            "chosen": list(task.chosen),
            "tile": turn.tile or None,
            "power": turn.power or None,
            "agentSent": "agent" in turn.used,
            "technologiesUsed": [card for card in turn.used if card in DATA["technology_cards"]],
        },
        "tiles": [tile(state, held, slot) for held, slot in zip(state.tiles.values(), slots, strict=True)],
        "players": [player(state, seat, viewer) for seat in range(seats)],
        "boards": [board(name, state.boards[name]) for name in sorted(state.boards)],
        "church": spaces(state, "church"),
        "customs": spaces(state, "customs"),
        "assistantsToEnd": seats + 2,
        "achievements": [achievement(state, id) for id in state.achievements],
        "agentSupply": by_nation(lambda nation: DATA["agents"][nation] - agents.count(nation)),
        "orderDeck": state.orders.size,
        "technologyDeck": state.technologies.size,
        "reference": REFERENCE,
        "dummiesRanked": seats == 2 and state.variant == "RULEBOOK",
    }


@pytest.mark.parametrize("game", RECORDED, ids=lambda game: f"{game['seats']}-{game['variant']}")
def test_every_field_follows_the_state_along_a_recorded_game(game):
    match = Match(game["seats"], game["variant"], game["seed"])
    viewers = [*map(Viewer, range(game["seats"])), SPECTATOR, Viewer(sees_all=True)]
    for viewer in viewers:
        check(match.state, viewer)
    for number, move in enumerate(game["moves"]):
        check(match.play(move).state, viewers[number % len(viewers)])


def test_the_station_spent_actions_and_a_resignation_show():
    table = Table(technologies=["station-1"], max_rounds=9).own("university").give(agents=("USA",)).staff("bank")
    table.play("use university", "send agent bank").activate("laboratory", 4).play("take station-1", "station port")
    turn = table.resign(2).view().turn
    assert (turn.agent_sent, turn.technologies_used, table.state.station) == (True, ("university-1",), "port")
    check(table.state, SPECTATOR)
    turn = table.pass_turns().view().turn
    assert (turn.agent_sent, turn.technologies_used) == (False, ())


@pytest.mark.parametrize("card", DATA["achievements"])
def test_every_achievement_shows_its_conditions(card):
    check(Match(2, achievements=[card]).state, SPECTATOR)


def test_there_is_no_turn_before_setup_and_matches_share_one_reference():
    match = Match(2)
    assert GAME.view(match.initial, SPECTATOR).turn is None
    assert match.view().reference is Table().view().reference


@pytest.mark.parametrize(
    ("tile", "power", "held", "waste"),
    [
        ("copper-mine-1", 2, {}, "LOW_POWER"),
        ("copper-mine-1", 3, {}, None),
        ("port", 2, {"orders": ("order-01", "order-02", "order-03")}, "FULL_HAND"),
        ("port", 2, {"orders": ("order-01", "order-02")}, None),
        ("customs", 2, {"imports": 0}, "NO_IMPORTS"),
        ("customs", 2, {"imports": 1}, None),
    ],
)
def test_an_activation_says_when_its_area_will_give_nothing(tile, power, held, waste):
    table = Table().give(**held).staff(*[tile] * (power - 1))
    assert table.details(f"enter {tile}").waste == waste
    table.play(f"enter {tile}")
    assert (table.step == "END" and not table.gained()) == bool(waste)

    table = Table().give(agents=("USA",), **held).staff(*[tile] * power)
    assert table.details(f"send agent {tile}").waste == waste


@pytest.mark.parametrize(
    ("seats", "variant", "ranked"), [(2, "RULEBOOK", True), (2, "STANDARD", False), (3, "RULEBOOK", False)]
)
def test_the_view_says_whether_dummies_are_ranked(seats, variant, ranked):
    assert Table(seats, variant).view().dummies_ranked is ranked
