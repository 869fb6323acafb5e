"""Two matches that differ only in a secret look the same to everyone else, through every route and subscription."""

import json
import re
from itertools import islice
from random import Random

import pytest

from domain.match.payloads import MATCH_PAYLOAD_TYPES
from tests.api.documents import ask, follow
from tests.harness import TOKYO, YOKOHAMA, Refused, play_on, refusal
from tests.services.tournaments.event import Event

TIME_OR_HASH = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z|\b[0-9a-f]{64}\b")
OWNER_SEES = {"now", "events", "payloads", "in French", "log", "graphql", "streams", "watched", "followed"}
PENCILS = ["blue", "pink", "purple", "brown"]


def orders(*numbers):
    return [f"order-{number:02}" for number in numbers]


def start(players, game, **body):
    id = players[0].post("/v1/matches", game=game, seats=len(players), **body)["id"]
    for player in players[1:]:
        player.post(f"/v1/matches/{id}/join")
    return id


def outcome(call, *arguments, **body):
    try:
        return call(*arguments, **body)
    except Refused as refused:
        return refused.problem


def everything(viewer, id, probes):
    """All that a viewer can get of a match, with its id, times and hashes blanked."""
    path, match = f"/v1/matches/{id}", viewer.match(id)
    version = match["version"]
    seen = {"now": match, "events": viewer.events(id)}
    seen["payloads"] = [event["payload"] for event in seen["events"]]
    assert [each is None for each in seen["payloads"]] == [event["data"] is None for event in seen["events"]]
    seen["in French"] = [viewer.match(id, lang="fr"), viewer.get(f"{path}/events", lang="fr")]
    seen |= {f"at {at}": viewer.match(id, at=at) for at in range(1, version + 1)}
    seen |= {route: outcome(viewer.get, f"{path}/{route}") for route in ("log", "looks", "record", "scores")}
    seen["opened"] = [outcome(viewer.match, id, **how) for how in ({"seat": 0}, {"secrets": True})]
    seen["fork"] = outcome(viewer.post, f"{path}/fork", at=version)
    seen["inspect"] = outcome(viewer.post, f"{path}/inspect", reason="Curious")
    legal = [move["notation"] for move in (match["you"] or {}).get("legalMoves", ())]
    for move in (*legal[:4], *probes):
        seen[f"preview {move}"] = outcome(viewer.post, f"{path}/preview", move=move)
        if move not in legal:
            seen[f"play {move}"] = refusal(viewer.play, id, move).problem
    for route in ("/v1/matches", "/v1/me/matches")[: 2 if match["you"] else 1]:
        (seen[route],) = (edge["node"] for edge in viewer.get(route, first=5)["edges"] if edge["node"]["id"] == id)
    seen["graphql"] = [ask(viewer, "query", "match", id=id, **at) for at in ({}, {"at": version - 1})]
    seen["graphql log"] = [ask(viewer, "query", name, matchId=id) for name in ("events", "log")]
    with viewer.stream(f"{path}/stream") as stream, viewer.stream(f"{path}/watch") as views:
        seen["streams"] = [*islice((each for each in stream if "data" in each), version), next(views)]
    with viewer.socket() as socket:
        follow(socket, "match", id=id)
        seen["watched"] = socket.next()
        follow(socket, "matchEvents", id=id)
        seen["followed"] = [socket.next() for _ in range(version)]
    if legal:
        with viewer.stream("/v1/me/turns") as turns:
            seen["turn"] = next(each for each in turns if each.get("data", {}).get("id") == id)
    return {name: TIME_OR_HASH.sub("…", json.dumps(value).replace(id, "ID")) for name, value in seen.items()}


def differences(viewer, twins, probes=()):
    one, other = (everything(viewer, id, probes) for id in twins)
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))


@pytest.fixture
def players(sqlite_server):
    return [sqlite_server.player(name) for name in ("Aki", "Ben", "Cho")]


def test_a_sealed_answer_shows_only_to_its_seat(sqlite_server, players):
    aki, ben, _ = players
    twins = [start(players, TOKYO, deal={"pencils": PENCILS, "rounds": [["street-joker"]]}) for _ in range(2)]
    tunnels = [move for move in aki.legal(twins[0]) if move != "pass"]
    # The first answers are undone, so the history of undos is compared too.
    for id, (undone, sealed) in zip(twins, [("pass", tunnels[0]), (tunnels[1], "pass")], strict=True):
        aki.play(id, undone)
        aki.post(f"/v1/matches/{id}/undo")
        aki.play(id, sealed)

    for viewer in (ben, sqlite_server.player(), sqlite_server.anonymous):
        assert differences(viewer, twins, [tunnels[0], "A1-A1"]) == []
    assert set(differences(aki, twins)) >= OWNER_SEES


def test_the_cards_to_come_show_to_nobody(sqlite_server, players):
    shown = ["street-circle", "metro-square"]
    futures = [[[*shown, "metro-joker"], ["street-switch"]], [[*shown, "street-switch"], ["metro-circle"]]]
    twins = [start(players, TOKYO, deal={"pencils": PENCILS, "rounds": rounds}) for rounds in futures]
    for id in twins:
        for player in [*players, *players[:2]]:
            player.play(id, player.legal(id)[-1])

    # Cho is the last to answer, so that seat's previews are of a move that would reveal the next card.
    for viewer in (players[0], players[2], sqlite_server.anonymous):
        assert differences(viewer, twins, ["A1-A1", "pass +joker"]) == []
    for id in twins:
        players[2].play(id, "pass")
    assert "now" in differences(sqlite_server.anonymous, twins)


def yokohama_deal(players):
    """A deal that fixes all that is in the open at the start, but the orders."""
    view = players[0].match(start(players, YOKOHAMA))["view"]
    slots = [slot for board in sorted(view["boards"], key=lambda board: board["tile"]) for slot in board["slots"]]
    return {
        "firstPlayer": 0,
        "layout": [tile["id"] for tile in view["tiles"]],
        "sites": [tile["site"]["id"] for tile in view["tiles"] if tile["site"]],
        "tokens": [tile["token"]["id"] for tile in view["tiles"] if tile["token"]],
        "achievements": [each["id"] for each in view["achievements"]],
        "technologies": [slot["technology"]["id"] for slot in slots if slot["technology"]],
    }


def test_a_yokohama_hand_shows_only_to_its_seat_and_the_decks_to_nobody(sqlite_server, players):
    aki, ben = players = players[:2]
    deal = yokohama_deal(players)
    hands = [orders(19, 30), orders(36, 33)]
    twins = [
        start(players, YOKOHAMA, deal=deal | {"orders": [*orders(*range(1, 7)), *hand, *orders(7, 8)]})
        for hand in hands
    ]
    probes = [f"{verb} {order}" for verb in ("keep", "fulfil", "take") for order in orders(19, 36)]
    for id, hand in zip(twins, hands, strict=True):
        aki.play(id, f"keep {hand[0]}")
    assert differences(ben, twins, probes) == []

    for id in twins:
        ben.play(id, "keep order-07")
    # Only with order-19 could Aki fulfil something at once. The turns must not show that.
    assert ["fulfil order-19" in aki.legal(id) for id in twins] == [True, False]
    chance = Random(1)
    for player in (aki, ben, aki):
        while legal := set(player.legal(twins[0])) & set(player.legal(twins[1])):
            # Taking a card would draw the next, which differs.
            move = chance.choice(sorted(move for move in legal if not move.startswith("take ")) or ["take back all"])
            for id in twins:
                player.play(id, move)

    assert ben.legal(twins[0])
    for viewer in (ben, sqlite_server.anonymous):
        assert differences(viewer, twins, probes) == []
    assert set(differences(aki, twins)) >= OWNER_SEES


def test_the_seed_the_deal_and_the_entropy_show_only_after_the_end(server):
    aki, ben = server.player(), server.player()
    id = aki.post("/v1/matches", game=TOKYO, seats=2, deal={"rounds": [[], ["metro-joker"]]}, entropy="akis-dice")["id"]
    ben.post(f"/v1/matches/{id}/join", entropy="bens-dice")
    live = json.dumps([(viewer.match(id), viewer.events(id)) for viewer in (aki, ben, server.admin)])
    live += server.http.get("/metrics").text + server.log()

    seed = ben.post(f"/v1/matches/{id}/resign")["seed"]

    ended = json.dumps(server.anonymous.events(id))
    for secret in (seed, "akis-dice", "bens-dice", '"rounds"'):
        assert secret not in live and secret in ended
    payloads = json.dumps([event["payload"] for event in server.anonymous.events(id)])
    assert all(secret in payloads for secret in (seed, "akis-dice", "bens-dice"))


@pytest.mark.parametrize("game", [TOKYO, YOKOHAMA])
def test_an_outsider_to_a_shared_deal_gets_no_payload_of_the_game_and_no_score_line(sqlite_server, game):
    id, players = Event(sqlite_server, 4, game=game, duplicate=True).tables()[0]
    play_on(id, players, moves=6)
    players[0].post(f"/v1/matches/{id}/resign")

    events = sqlite_server.anonymous.events(id)

    payloads = [event["payload"] for event in events if event["payload"]]
    assert [each["type"] for each in payloads] == [
        f"{event['type']}Event" for event in events if event["data"] is not None
    ]
    assert {each["type"] for each in payloads} <= {kind.__name__ for kind in MATCH_PAYLOAD_TYPES}
    assert payloads[0]["seed"] is None
    assert {line["key"] for each in payloads[-1]["result"]["standings"] for line in each["breakdown"]} == {"total"}
    assert sum(bool(event["payload"]) for event in players[1].events(id)) > len(payloads)
