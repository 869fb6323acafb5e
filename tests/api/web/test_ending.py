"""The log and the end of a match, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.apis import short
from tests.api.web.looks import serious_findings, small_text
from tests.api.web.test_playback import city, take_turn
from tests.api.web.visitor import IN_A_HURRY, PHONE
from tests.api.web.yokohama_scenes import dealt
from tests.harness import LONDON, TOKYO, YOKOHAMA, play_on

pytestmark = pytest.mark.long


def words(locator):
    """Without the marks that isolate a name."""
    return re.sub("[\u2068\u2069]", "", locator.inner_text())


def passed_out(server, game, seats):
    """A match in which everyone passes to the end."""
    id, players = server.match(game, seats)
    while players[0].match(id)["status"] == "ACTIVE":
        for player in players:
            player.play(id, "pass")
    return id, players


def test_the_log_groups_turns_and_leads_to_their_steps(visit, sqlite_server):
    id, first, second = city(sqlite_server)
    versions = take_turn(id, first)
    last = take_turn(id, second)[-1]
    visitor = visit(f"match/{id}", first, viewport=PHONE)
    visitor.click("Log")
    turns, names = visitor.page.locator(".log-turn"), [each.get("/v1/me")["name"] for each in (first, second)]

    expect(turns.last.locator(".log-step").last).to_have_text(str(last))
    expect(turns.last.locator("li").last).to_be_in_viewport()
    assert [words(each) for each in visitor.page.locator(".log-head b").all()[-2:]] == names
    expect(turns.last.locator(".log-head")).to_contain_text("Round 2")
    assert serious_findings(visitor.page) == small_text(visitor.page) == []

    turns.nth(-2).locator("li button").last.click()
    visitor.reaches(versions[-1])
    visitor.page.keyboard.press("ArrowUp")
    visitor.page.keyboard.press("Enter")
    visitor.reaches(versions[-2])
    expect(visitor.page.locator(".log [aria-current] .log-step")).to_have_text(str(versions[-2]))


def test_a_long_log_draws_only_the_steps_around_the_one_on_show(visit, sqlite_server):
    id, (aki, _) = sqlite_server.match(TOKYO)
    for _ in range(160):
        aki.play(id, "pass")
        last = aki.post(f"/v1/matches/{id}/undo")["version"]
    visitor = visit(f"match/{id}", aki)
    steps = visitor.page.locator(".log-step")

    expect(steps.last).to_have_text(str(last))
    expect(steps.first).to_have_text("200")
    visitor.page.get_by_label("Replay", exact=True).fill("50")
    expect(visitor.page.locator(".log [aria-current]")).to_be_in_viewport()
    expect(steps).to_have_count(199)
    visitor.click("Show later steps")
    expect(steps).to_have_count(299)
    visitor.click("Now")
    expect(steps.last).to_be_in_viewport()
    visitor.click("Show earlier steps")
    expect(steps.first).to_have_text("100")


def test_the_end_tells_who_won_shows_the_ratings_and_lets_a_player_play_on(visit, sqlite_server):
    id, players = sqlite_server.match(YOKOHAMA, options=short(YOKOHAMA))
    play_on(id, players, 12)
    players[0].post(f"/v1/matches/{id}/resign")
    standings = [{"seat": 1, "rank": 1, "score": 30}, {"seat": 0, "rank": 2, "score": 20}]
    visitor = visit(f"match/{id}", players[1], viewport=PHONE, preferences=IN_A_HURRY | {"theme": "dark"})
    result = visitor.region("The result")

    expect(result.locator("header")).to_have_text("You win!Seat 0 resigned.")
    expect(result.locator(".rated")).to_have_text(["Rating 1534 +34", "Rating 1482 −18"])
    sqlite_server.admin.post(f"/v1/matches/{id}/result", standings=standings, reason="Agreed")
    expect(visitor.region("Scores over time").get_by_role("img")).to_have_accessible_name(
        re.compile("0 to 20.*0 to 30")
    )
    visitor.region("Score sheet").get_by_text("Referee").click()
    expect(visitor.page.get_by_role("tooltip")).to_have_text("A referee changed the score by this much.")
    assert serious_findings(visitor.page) == small_text(visitor.page) == []

    visitor.click("Watch the replay")
    expect(visitor.status).to_contain_text("Replay")
    visitor.click("Pause the replay")
    expect(visitor.button("Play the replay")).to_be_in_viewport(ratio=1)
    visitor.page.get_by_label("Replay", exact=True).fill("14")
    visitor.reaches(14)
    visitor.click("Play on from here")
    visitor.page.get_by_label("The other seats").select_option("Random bots")
    visitor.click("Play on")

    expect(visitor.status).to_have_text("Your turn")
    fork = players[1].match(visitor.page.url.rpartition("/")[2])
    assert fork["forkedFrom"] == {"matchId": id, "version": 14}
    assert (fork["you"]["seat"], fork["seats"][0]["bot"]) == (1, "RANDOM")


def test_a_draw_a_tie_break_and_a_solo_score_are_each_put_in_words(visit, sqlite_server):
    drawn, (aki, _) = passed_out(sqlite_server, LONDON, 2)
    solo, (ben,) = passed_out(sqlite_server, LONDON, 1)
    ends = (
        play_on(id, players, seed=seed)
        for seed in range(50)
        for id, players in [dealt(sqlite_server, options={"maxRounds": 1})]
    )
    level = next(end for end in ends if len({each["score"] for each in end["result"]["standings"]}) == 1)
    visitor = visit(f"match/{drawn}", aki)
    header = visitor.region("The result").locator("header")

    expect(header).to_contain_text("It is a draw")
    visitor.go(f"match/{level['id']}")
    expect(header).to_contain_text("the round limit is reached. The points are level, so the tie-break decides.")
    assert words(header.locator("h2")) == f"Seat {level['result']['standings'][0]['seat']} wins"
    visitor.go(f"match/{solo}")
    expect(header).to_contain_text(f"scored {ben.match(solo)['seats'][0]['score']} point")
    expect(header).to_contain_text("solo rank 1")
    expect(visitor.region("The result").get_by_role("list")).to_have_count(0)
