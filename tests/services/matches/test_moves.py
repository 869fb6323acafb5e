"""Decisions, idempotency keys, deals and races."""

from collections import Counter
from functools import partial

from tests.api.documents import ask
from tests.harness import TOKYO, YOKOHAMA, at_once, refusal


def types(client, id):
    return Counter(event["type"] for event in client.events(id))


def test_a_decision_outlives_a_neighbours_move_but_not_its_own_turn(server):
    id, (aki, ben) = server.match()
    decision = aki.match(id)["you"]["decision"]
    ben.play(id, "pass")
    assert aki.match(id)["you"]["decision"] == decision

    match = aki.play(id, "pass", decision=decision)

    assert match["you"]["decision"] not in (decision, None)
    late = refusal(aki.play, id, "pass", decision=decision)
    assert (late.status, late.code) == (409, "STALE_DECISION")
    you = aki.play(id, "pass")["you"]
    assert (you["seat"], you["decision"], you["legalMoves"]) == (0, None, [])
    assert refusal(aki.play, id, "pass").code == "NOT_YOUR_TURN"


def test_each_step_of_a_yokohama_turn_is_a_decision_of_its_own(sqlite_server):
    id, players = sqlite_server.match(YOKOHAMA, deal={"firstPlayer": 1})
    for player in players:
        you = player.play(id, player.legal(id)[0])["you"]

    assert "end turn" in str(players[1].play(id, "enter bank", decision=you["decision"])["you"]["legalMoves"])

    assert refusal(players[1].play, id, "end turn", decision=you["decision"]).code == "STALE_DECISION"


def test_seats_that_answer_at_once_all_pass_and_the_game_advances_once(server):
    id, players = server.match(TOKYO, 4)
    for turn in range(1, 7):
        yous = [player.match(id)["you"] for player in players]
        calls = [
            partial(player.play, id, you["legalMoves"][0]["notation"], decision=you["decision"])
            for player, you in zip(players, yous, strict=True)
        ]
        assert [reply["status"] for reply in at_once(calls)] == ["ACTIVE"] * 4
        counted = types(players[0], id)
        assert (counted["AnswerSealed"], counted["TurnResolved"]) == (4 * turn, turn)


def race_for_the_last_seat(*servers):
    id = servers[0].player().post("/v1/matches", game=TOKYO, seats=2)["id"]
    racers = [servers[number % len(servers)].player() for number in range(12)]

    replies = at_once([partial(racer.post, f"/v1/matches/{id}/join") for racer in racers])

    (winner,) = (racer for racer, reply in zip(racers, replies, strict=True) if reply != "MATCH_FULL")
    assert servers[-1].anonymous.match(id)["seats"][1]["player"]["id"] == winner.id
    assert types(winner, id)["MatchStarted"] == 1


def test_one_of_many_gets_the_last_seat(sqlite_server):
    race_for_the_last_seat(sqlite_server)


def test_one_of_many_gets_the_last_seat_across_nodes(nodes):
    race_for_the_last_seat(*nodes)


def test_a_repeated_key_has_no_second_effect_and_returns_the_current_view(server):
    id, (aki, ben) = server.match()
    aki.play(id, "pass", key="a-key-of-mine")
    now = ben.play(id, "pass", key="a-key-of-mine")["version"]

    again = aki.play(id, "pass", key="a-key-of-mine")
    over_graphql = ask(aki, "mutation", "play", matchId=id, move="pass", idempotencyKey="a-key-of-mine")

    assert over_graphql == {"match": again, "refusal": None}
    assert (again["version"], again["you"]["seat"], types(aki, id)["AnswerSealed"]) == (now, 0, 2)
    ben.post(f"/v1/matches/{id}/resign")
    assert "a-key-of-mine" not in str([again, aki.events(id), aki.get(f"/v1/matches/{id}/record")])


def test_a_key_is_refused_with_another_body_or_route(server):
    id, (aki, ben) = server.match()
    aki.play(id, "pass", key="k")
    version = ben.play(id, "pass")["version"]

    for refused in (
        refusal(aki.play, id, next(move for move in aki.legal(id) if move != "pass"), key="k"),
        refusal(aki.post, f"/v1/matches/{id}/resign", key="k"),
        refusal(aki.post, "/v1/matches", key="k", game=TOKYO, seats=1),
    ):
        assert refused.code == "INVALID_INPUT" and "key" in refused.detail
    assert (aki.match(id)["version"], len(aki.get("/v1/me/matches")["edges"])) == (version, 1)


def test_a_refusal_does_not_use_up_its_key(server):
    id, (aki, _) = server.match()
    assert refusal(aki.play, id, "A1-A1", key="k").code == "ILLEGAL_MOVE"
    assert aki.play(id, "pass", key="k")["view"]["answered"] == [0]


def test_repeats_that_race_on_two_nodes_take_effect_once(nodes):
    aki = nodes[0].player()
    clients = [aki.on(node) for node in nodes] * 4

    made = at_once([partial(each.post, "/v1/matches", key="make", game=TOKYO, seats=1) for each in clients])
    (id,) = {match["id"] for match in made}
    played = at_once([partial(each.play, id, "pass", key="move") for each in clients])

    assert {match["view"]["turn"]["number"] for match in played} == {2}
    assert (types(aki, id)["AnswerSealed"], len(aki.get("/v1/me/matches")["edges"])) == (1, 1)


def test_a_deal_fixes_the_cards_and_makes_the_match_unrated(server):
    cards = ["street-square", "metro-joker", "street-circle"]
    id, players = server.match(deal={"pencils": ["Blue", "red"], "rounds": [cards]})
    for player in players * 2:
        match = player.play(id, " PASS ")

    assert (match["view"]["cardsRevealed"], match["view"]["seats"][0]["pencils"][:2]) == (cards, ["blue", "pink"])
    assert (match["scripted"], match["rated"]) == (True, False)


def test_matches_without_a_deal_each_have_their_own_chance(sqlite_server):
    matches = [sqlite_server.anonymous.match(sqlite_server.match(YOKOHAMA)[0]) for _ in range(3)]

    assert {(match["scripted"], match["rated"], match["seed"]) for match in matches} == {(False, True, None)}
    assert len({match["commitment"] for match in matches}) == 3
    assert len({tuple(tile["id"] for tile in match["view"]["tiles"]) for match in matches}) > 1


def test_a_tunnel_may_be_typed_backwards_in_any_case(sqlite_server):
    id, (aki, _) = sqlite_server.match(deal={"rounds": [["street-joker"]]})
    move = next(move for move in aki.legal(id) if move != "pass")

    aki.play(id, "  {1} - {0} ".format(*move.lower().split("-")))

    assert aki.events(id)[-1]["move"] == move


def test_free_undo_stops_at_a_reveal(server):
    id, (aki, ben) = server.match()
    aki.play(id, "pass")
    assert aki.post(f"/v1/matches/{id}/undo")["view"]["answered"] == []
    ben.play(id, "pass")
    aki.play(id, "pass")

    refused = refusal(aki.post, f"/v1/matches/{id}/undo")
    assert (refused.status, refused.code) == (409, "UNDO_NOT_ALLOWED")
