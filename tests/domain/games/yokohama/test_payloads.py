"""A client can follow a game from payloads alone, and each payment names its true cause."""

import json
from functools import cache
from random import Random
from typing import get_args

import msgspec
import pytest

from domain.game import ALL_SEEING
from domain.games.yokohama.components import published
from domain.games.yokohama.payloads.effects import Effect
from domain.games.yokohama.terms import Reason, Step, Zone
from domain.match.fold import fold
from domain.match.record_file import read_record
from domain.match.verify import opened
from tests.api.documents import schema
from tests.api.graphql.test_unions import selection
from tests.domain.games.yokohama.follower import Follower, position
from tests.domain.games.yokohama.random_play import play_random
from tests.domain.games.yokohama.recorded import RECORDED, deal_of, recorded
from tests.domain.games.yokohama.table import GAME, Match, Table, orders
from tests.harness import ROOT, YOKOHAMA

DATA = json.loads(published())


def plain(value):
    return json.loads(msgspec.json.encode(value))


def payload_at(log, index):
    return plain(GAME.payload(log[index], reversed(log[:index])))


def with_resignations(game):
    """A recorded game's start, then play by the stronger bot while one seat after another resigns."""
    match, random = Match(game["seats"], game["variant"], game["seed"]), Random(game["seed"])
    if game["seats"] == 4:
        match.resign(1)
    else:
        match.play(*game["moves"][:60])
    while not GAME.result(match.state):
        second_order = match.step is Step.ORDERS and match.state.task.chosen
        if second_order or random.random() < 0.004:
            playing = [seat for seat in range(game["seats"]) if seat not in match.state.resigned]
            match.resign(match.seat if second_order else random.choice(playing))
        else:
            moves = GAME.legal_moves(match.state, match.seat)
            match.play(GAME.strong_move(match.view(ALL_SEEING), match.seat, moves, random))
    return match


GAMES = {
    **{f"random-{number}": lambda number=number: play_random(number, audit_every=10**6)[0] for number in range(6)},
    **{
        f"bots-{game['seats']}-{game['variant']}": lambda game=game: Match(
            game["seats"], game["variant"], game["seed"]
        ).play(*game["moves"])
        for game in RECORDED
    },
    **{f"resigning-{game['seats']}-{game['variant']}": lambda game=game: with_resignations(game) for game in RECORDED},
}


@cache
def played(name):
    """The initial state, the events and their payloads."""
    match = GAMES[name]()
    return match.initial, match.log, [payload_at(match.log, index) for index in range(len(match.log))]


def check_following(state, log, payloads):
    follower = Follower(plain(GAME.view(state, ALL_SEEING)))
    for event, payload in zip(log, payloads, strict=True):
        state = GAME.evolve(state, event)
        follower.apply(payload)
        assert follower.position == position(plain(GAME.view(state, ALL_SEEING))), payload
        assert payload.get("nextStep", state.task.step) == state.task.step


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.long) if name.startswith("random") else name for name in GAMES]
)
def test_payloads_alone_lead_from_each_view_to_the_next(name):
    check_following(*played(name))


@pytest.mark.parametrize("folder", ["format-1", "format-2", "format-3"])
def test_so_they_do_in_the_record_of_an_earlier_release(folder):
    match = fold(*opened(read_record((ROOT / "tests/formats" / folder / "yokohama.json").read_bytes()), GAME))
    undone = {version for entry in match.entries for version in getattr(entry.event, "versions", ())}
    log = [each.event for each in match.entries if type(each.event) in GAME.event_types and each.version not in undone]
    initial = Match(len(match.seats), match.play.variant).initial

    assert len(log) > 10
    check_following(initial, log, [payload_at(log, index) for index in range(len(log))])


def test_every_type_reason_and_zone_occurs_in_those_games():
    payloads = [payload for name in GAMES for payload in played(name)[2]]
    effects = [effect for payload in payloads for effect in payload.get("effects", ())]

    assert {each["type"] for each in payloads} == {kind.__name__ for kind in GAME.payload_types}
    assert {each["type"] for each in effects} == {kind.__name__ for kind in get_args(get_args(Effect)[0])}
    assert {each["cause"]["reason"] for each in effects if "cause" in each} == set(Reason)
    assert {each[end]["zone"] for each in effects if "target" in each for end in ("source", "target")} == set(Zone)


def printed(state, event, effect):
    """What the data file asks or gives for a transfer's cause, once the event is over. None where it has no figure."""
    cause, seat = effect["cause"], effect["payee"]
    card, tile = cause["card"], state.tiles.get(cause["tile"])
    match cause["reason"]:
        case "PLACING_FEE" | "PRESIDENT_TOLL":
            return {"yen": int(state.players[seat].president == tile.id)}
        case "CANAL_TOLL":
            return {"yen": int(tile.id == "canal" and seat is None)}
        case "TRADING_HOUSE_INCOME":
            return {"yen": int(tile.trading_house == seat)}
        case "PRODUCTION":
            area = DATA["areas"][next(face["area"] for face in DATA["tiles"] if face["id"] == tile.id)]
            return {
                area["item"]: area["by_power"][next(each.power for each in event.facts if hasattr(each, "power")) - 1]
            }
        case "FULL_POWER":
            return {"points": 3 * (tile.id in ("port", "dock"))}
        case "TOKEN_REWARD":
            return DATA["tokens"][card]
        case "SHOP_REWARD":
            return DATA["sites"][tile.site]["shops"][tile.shops.index(seat)]
        case "TRADING_HOUSE_REWARD":
            return DATA["sites"][tile.site]["trading_house"]
        case "CHURCH_REWARD" | "CUSTOMS_REWARD":
            return next(space["reward"] for space in DATA[tile.id] if space["id"] == cause["space"])
        case "ORDER_COST" | "ORDER_REWARD":
            return DATA["orders"][card][cause["reason"].removeprefix("ORDER_").lower()]
        case "ACHIEVEMENT_REWARD":
            return {"points": DATA["achievements"][card]["first" if state.posts[card] == (seat,) else "later"]}
        case "TECHNOLOGY_REWARD":
            return {"points": 10 * card.startswith("exposition")}
    return None


@pytest.mark.parametrize("name", GAMES)
def test_a_transfer_is_what_the_data_file_prints_for_its_cause(name):
    state, log, payloads = played(name)
    for event, payload in zip(log, payloads, strict=True):
        state = GAME.evolve(state, event)
        for effect in (each for each in payload.get("effects", ()) if "cause" in each):
            counts = {amount["item"].lower(): amount["count"] for amount in effect["amounts"]}
            if (expected := printed(state, event, effect)) is not None:
                choices = ("any_goods", "warehouse_takes", "assistant_moves")
                assert counts == {item: count for item, count in expected.items() if item not in choices}, effect
            if effect["cause"]["reason"] in ("TECHNOLOGY_BONUS", "STOCK_MARKET"):
                assert effect["cause"]["card"] in state.players[effect["payee"]].technologies
            if effect["cause"]["reason"] == "PICKED_GOOD":
                assert list(counts.values()) == [1]


def last_transfers(table):
    effects = payload_at(table.log, len(table.log) - len(table.last))["effects"]
    return [
        (
            each["cause"]["reason"],
            each["cause"]["card"],
            {amount["item"]: amount["count"] for amount in each["amounts"]},
        )
        for each in effects
        if "cause" in each
    ]


def owning(card, **deal):
    """Seat 0 takes the card in a real move, so the log has it."""
    return Table(technologies=[card, "exposition-1"], **deal).give(yen=9).activate("laboratory", 3).play(f"take {card}")


def test_a_technologys_bonus_is_a_transfer_of_its_own():
    table = owning("ball-2").give(orders=orders(19)).play("fulfil order-19")
    assert last_transfers(table) == [
        ("ORDER_COST", "order-19", {"COPPER": 1, "SILK": 1, "TEA": 1, "FISH": 1}),
        ("ORDER_REWARD", "order-19", {"POINTS": 8}),
        ("TECHNOLOGY_BONUS", "ball-2", {"POINTS": 2}),
    ]


def test_the_patent_system_boosts_later_cards_only():
    table = owning("patent-system-1")
    assert last_transfers(table) == []
    assert last_transfers(table.pass_turns(4).activate("laboratory", 3).play("take exposition-1")) == [
        ("TECHNOLOGY_PRICE", "exposition-1", {"YEN": 4}),
        ("TECHNOLOGY_REWARD", "exposition-1", {"POINTS": 10}),
        ("TECHNOLOGY_BONUS", "patent-system-1", {"POINTS": 2}),
    ]


def test_mining_technology_boosts_the_token_of_the_move_that_takes_it():
    table = Table(technologies=["mining-technology-1"]).give(shops=0).activate("laboratory", 5, token="token-copper-01")
    assert last_transfers(table.play("take mining-technology-1")) == [
        ("TOKEN_REWARD", "token-copper-01", {"COPPER": 2}),
        ("TECHNOLOGY_BONUS", "mining-technology-1", {"COPPER": 1}),
    ]


def test_the_final_scores_are_those_of_the_result():
    payloads = played("bots-2-STANDARD")[2]
    assert [each["score"] for each in payloads[-1]["finalScores"]] == sorted(RECORDED[0]["scores"], reverse=True)
    assert [line["key"] for line in payloads[-1]["finalScores"][0]["lines"]][4:6] == ["flags", "foreign-agents"]


def test_a_spectator_follows_a_served_match_through_an_undo_and_a_resignation(sqlite_server):
    game = recorded(3, "STANDARD")
    id, players = sqlite_server.match(YOKOHAMA, 3, deal=deal_of(game))
    spectator, model = sqlite_server.anonymous, Match(3, "STANDARD", game["seed"])

    def play(*moves):
        for move in moves:
            players[model.seat].play(id, move)
            model.play(move)

    play(*game["moves"][:3])
    start = spectator.match(id)
    walk = next(index for index, move in enumerate(game["moves"]) if move.startswith("move") and index > 20)
    play(*game["moves"][3:walk])
    # The walk that is undone must not count as the origin of the one that stands.
    players[model.seat].play(id, game["moves"][walk])
    players[model.seat].post(f"/v1/matches/{id}/undo")
    play(*game["moves"][walk:70])
    players[model.seat].post(f"/v1/matches/{id}/resign")

    events = spectator.events(id)
    (undone,) = (event["data"]["versions"] for event in events if event["type"] == "MovesUndone")
    follower = Follower(start["view"])
    for event in events[start["version"] :]:
        if event["version"] not in undone and event["payload"] and event["payload"]["type"].startswith("Yokohama"):
            follower.apply(event["payload"])
    assert follower.position == position(spectator.match(id)["view"]) != position(start["view"])
    assert {event["payload"] for event in events if event["type"] in ("OrdersDealt", "OrderKept")} == {None}

    fields = selection(schema().get_type("YokohamaPlayedEvent"))
    payload = f"payload {{ ... on YokohamaPlayedEvent {fields} }}"
    query = f"query ($id: ID!) {{ events(matchId: $id) {{ events {{ {payload} }} }} }}"
    answered = spectator.graphql(query, id=id)["data"]["events"]["events"]
    over_graphql = [each["payload"]["effects"] for each in answered if each["payload"]]
    assert over_graphql == [each["payload"]["effects"] for each in events if "effects" in (each["payload"] or ())]
