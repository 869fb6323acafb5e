"""A release with a changed scoring rule takes over a store."""

import json

import pytest

from tests.api.apis import short
from tests.api.cli.shell import run
from tests.harness import TOKYO, YOKOHAMA, play_on
from tests.services.matches.rule_change import AFTER, BEFORE, FLAG_POINTS

GAMES = [f"house-{TOKYO}", f"house-{YOKOHAMA}"]


def named_points(breakdown):
    return [(line["name"], line["points"]) for line in breakdown]


def scored_by_the_new_rule(match):
    """Tokyo's penalty is 3 a station before and 5 after. Yokohama's flags never gave 7."""
    if YOKOHAMA in match["game"]:
        return ("Flags", FLAG_POINTS) in named_points(match["result"]["standings"][0]["breakdown"])
    seat = match["view"]["seats"][0]
    loop = {station for guide in match["view"]["sheet"]["guides"] if guide["loop"] for station in guide["between"]}
    served = {tunnel[end] for line in seat["lines"] for tunnel in line["tunnels"] for end in ("start", "end")}
    missed = loop - served - {line["departure"] for line in seat["lines"]}
    return ("Loop penalty", -5 * len(missed)) in named_points(seat["breakdown"]) and bool(missed)


def play_to(id, players, moves=1000):
    """In Tokyo, a few tunnels and then passes, which leave most of the loop unserved."""
    if len(players) > 1:
        return play_on(id, players, moves)
    match = play_on(id, players, 3)
    while moves > 4 and match["status"] == "ACTIVE":
        match = players[0].play(id, "pass")
    return match


@pytest.mark.long
def test_stored_matches_keep_their_views_and_results_and_live_ones_finish(start_server, tmp_path):
    server, stored, live = start_server(games=BEFORE), {}, {}
    for game in GAMES:
        for matches, moves in ((stored, 1000), (live, 4)):
            id, players = server.match(game, 1 if TOKYO in game else 2, options=short(game))
            version = play_to(id, players, moves)["version"]
            matches[id] = (
                players,
                [players[0].match(id, at=at) for at in (version // 2, version)],
                players[0].events(id),
            )
    server.stop()
    server.flags["games"] = AFTER
    server.start()

    for id, (players, views, events) in (stored | live).items():
        assert [players[0].match(id, at=views[0]["version"]), players[0].match(id)] == views
        assert players[0].events(id) == events
    for id, (players, views, events) in live.items():
        ended = play_to(id, players)
        assert (views[1]["rulesVersion"], ended["rulesVersion"], ended["status"]) == (1, 2, "FINISHED")
        assert players[0].events(id)[len(events)]["type"] == "MatchRulesChanged"
        assert scored_by_the_new_rule(ended)
    file = tmp_path / "record.json"
    for id, (_, views, _) in (stored | live).items():
        file.write_text(json.dumps(server.anonymous.get(f"/v1/matches/{id}/record")))
        code, said = run("verify", file, "--games", AFTER)
        assert code == 3 and said.endswith("PARTLY CHECKED\n")
        assert "ok       every card drawn follows from the seed" in said and "skipped  version 1 of the rules" in said
        if id in stored:
            assert not scored_by_the_new_rule(views[1])
            assert run("verify", file, "--games", BEFORE)[0] == 0
