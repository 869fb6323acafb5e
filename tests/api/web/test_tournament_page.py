"""A tournament's page for players and onlookers, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.web.readable import assert_readable
from tests.api.web.visitor import PHONE
from tests.harness import play_on
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long

THUMB = 44
MARKUP = '<img src=x onerror="alert(1)"><b>Aki</b>'


def table(visitor, number):
    return visitor.region("Pairings").get_by_role("article", name=f"Table {number}", exact=True)


def column(visitor, number):
    return visitor.region("Standings").locator(f"tbody td:nth-child({number})")


def name_of(player):
    return player.get("/v1/me")["name"]


def test_a_newcomer_enters_checks_in_and_is_led_to_their_table(visit, sqlite_server):
    event = Event(sqlite_server, players=1, start=False, checkIn=True, manualRounds=True, rounds=3)
    [rival] = event.players.values()
    rival.post(f"{event.path}/check-in")
    player = visit(f"tournament/{event.id}", viewport=PHONE)
    own = player.region("Your part")
    player.click("Enter")
    player.give_name(MARKUP)
    expect(own).to_contain_text("Check in, so that you get a seat")
    player.click("Check in")
    expect(player.region("Standings").locator(".mine")).to_have_text(f"{MARKUP}YouChecked in")
    for text in ("Doors open at six.", MARKUP):
        event.do("announcements", text=text)
    expect(player.region("Announcements").locator("p")).to_have_text([MARKUP, "Doors open at six."])
    assert player.page.locator("main img").count() == 0
    assert_readable(player)

    event.do("start")
    expect(own).to_contain_text("You sit at table 1 next")
    event.do("rounds", number=1)
    expect(own).to_contain_text("Round 1: you play at table 1.")
    assert_readable(player)
    assert table(player, 1).get_by_role("link").bounding_box()["height"] >= THUMB
    player.click("Standings")
    expect(column(player, 1)).to_have_text(["–", "–"])
    player.page.get_by_role("link", name="Go to your table").click()
    expect(player.status).to_have_text("Your turn")
    player.page.go_back()
    expect(player.region("Standings")).to_be_visible()
    expect(player.region("Pairings")).to_be_hidden()

    latecomer = visit(f"tournament/{event.id}", sqlite_server.player("Late"), viewport=PHONE)
    latecomer.sees("Enter now to play from round 2.")
    latecomer.click("Enter")
    latecomer.sees("You will play from round 2.")

    player.click("Withdraw")
    expect(player.page.get_by_role("dialog")).to_contain_text("Your game at table 1 is resigned.")
    player.click("Withdraw", player.page.get_by_role("dialog"))
    expect(own).to_contain_text("You are withdrawn.")


def test_entering_is_offered_only_where_it_works_and_an_organiser_hears_its_cost(visit, sqlite_server):
    event = Event(sqlite_server, players=2, start=False, maxPlayers=3, rounds=5)
    stranger = visit(f"tournament/{event.id}")
    expect(stranger.button("Enter")).to_be_visible()
    host = visit(f"tournament/{event.id}", event.host, viewport=PHONE)
    expect(host.button("Desk")).to_have_attribute("aria-pressed", "true")
    assert host.overflow() == 0
    host.click("Enter")
    expect(host.page.get_by_role("dialog")).to_contain_text("you cannot rule at any table")
    assert len(event.read()["standings"]) == 2
    host.click("Enter", host.page.get_by_role("dialog"))
    expect(stranger.region("Your part")).to_contain_text("full")
    expect(stranger.button("Enter")).to_have_count(0)
    assert stranger.overflow() == 0

    [resting] = event.do("start")["rounds"][0]["byes"]
    everyone = event.players | {event.host.id: event.host}
    visit(f"tournament/{event.id}", everyone[resting]).sees("You have a bye in round 1.")

    for player in event.players.values():
        player.post(f"{event.path}/withdraw")
    expect(stranger.page.get_by_text("Ended early", exact=True)).to_be_visible()
    stranger.sees(event.read()["endText"])

    Event(sqlite_server, players=0, start=False, name="A newer one")
    host.go("tournaments")
    expect(host.page.get_by_role("heading", level=2)).to_have_text(["Yours", "Public"])
    expect(host.page.locator(f'a[href="#/tournament/{event.id}"]')).to_have_count(1)
    expect(host.region("Yours")).to_contain_text("you organise it")
    assert_readable(host)


def test_the_boards_follow_a_swiss_to_its_final_table_and_podium(visit, sqlite_server):
    event = Event(sqlite_server, players=9, rounds=1, finalTable=2)
    onlooker = visit(f"tournament/{event.id}")
    phone = visit(f"tournament/{event.id}?tab=standings", viewport=PHONE)
    (overruled, [high, low]), (missed, [absent, present]), (paused, _), (aborted, _) = event.tables()

    standings = [{"seat": 0, "rank": 2, "score": 130}, {"seat": 1, "rank": 1, "score": 70}]
    event.host.post(f"/v1/matches/{overruled}/result", standings=standings, reason="A penalty")
    event.do("no-show", playerId=absent.id)
    event.host.post(f"/v1/matches/{paused}/pause", reason="A question")
    event.host.post(f"/v1/matches/{aborted}/abort", reason="A spilt drink")
    expect(table(onlooker, 1)).to_contain_text("Referee’s ruling")
    expect(table(onlooker, 1).get_by_role("listitem")).to_have_text([f"1st{name_of(low)}70", f"2nd{name_of(high)}130"])
    expect(table(onlooker, 2)).to_contain_text("Walkover")
    expect(table(onlooker, 2).get_by_role("listitem")).to_have_text(
        [f"1st{name_of(present)}", f"{name_of(absent)}No-show"]
    )
    expect(table(onlooker, 2).get_by_role("link")).to_have_attribute("href", f"#/match/{missed}")
    expect(table(onlooker, 3)).to_contain_text("Paused")
    expect(table(onlooker, 4)).to_contain_text("Called off")
    expect(table(onlooker, 4)).not_to_contain_text("1st")
    for explained in ("w Walkover", "b Bye", "1st: 5 · 2nd: 1", "Score share"):
        expect(onlooker.region("Standings")).to_contain_text(explained)
    assert_readable(onlooker)
    for subject, explanation in (
        ("abbr:text-is('Share')", "the first tie-break"),
        (".round-mark:has-text('5w')", "Walkover"),
    ):
        # A tap is a click with no hover before it.
        phone.region("Standings").locator(subject).dispatch_event("click")
        expect(phone.page.get_by_role("tooltip")).to_contain_text(explanation)

    event.rule(paused, 1, 2)
    expect(onlooker.region("Standings")).to_contain_text("The final table decides the top places")
    [(final, finalists)] = event.tables()
    event.rule(final, 2, 1)
    steps = onlooker.region("Podium").get_by_role("listitem")
    expect(steps).to_contain_text([f"{name_of(finalists[1])}1st", f"{name_of(finalists[0])}2nd", "3rd"])
    expect(onlooker.page.locator("main")).not_to_contain_text(re.compile("Eliminated|Knocked out"))
    expect(phone.region("Podium")).to_be_visible()
    assert onlooker.overflow() == 0
    assert_readable(phone)

    assert phone.button(name_of(low)).bounding_box()["height"] >= THUMB
    phone.click(name_of(low))
    expect(phone.page.get_by_role("dialog")).to_contain_text(f"{name_of(high)}\u20691st, with a score of 70")
    assert_readable(phone)
    for sheet in ("Standings", "Pairings"):
        with onlooker.page.expect_download() as started:
            onlooker.page.get_by_role("link", name=f"{sheet} (CSV)").click()
        assert name_of(low) in started.value.path().read_text("utf-8")


def test_a_podium_that_is_level_on_points_names_the_tie_break(visit, sqlite_server):
    event = Event(sqlite_server, players=4, rounds=1)
    for (match, _), scores in zip(event.tables(), ((90, 10), (60, 40)), strict=True):
        standings = [{"seat": seat, "rank": seat + 1, "score": score} for seat, score in enumerate(scores)]
        event.host.post(f"/v1/matches/{match}/result", standings=standings, reason="Played on paper")
    phone = visit(f"tournament/{event.id}", viewport=PHONE)
    steps = phone.region("Podium").get_by_role("listitem")
    expect(steps).to_contain_text(["Ahead on score share1st5 points", "2nd5 points", "Ahead on score share3rd1 point"])
    expect(steps.nth(1)).not_to_contain_text("Ahead")
    steps.first.get_by_text("Ahead on score share").click()
    expect(phone.page.get_by_role("tooltip")).to_contain_text("1.80 against 1.20")


def test_a_duplicate_round_shows_the_points_that_each_score_earned(visit, sqlite_server):
    event = Event(sqlite_server, rounds=1, duplicate=True)
    for match, players in event.tables():
        play_on(match, players)
    seats = event.read()["rounds"][0]["tables"][0]["seats"]
    lines = table(visit(f"tournament/{event.id}"), 1).get_by_role("listitem")
    for seat in seats:
        line = lines.filter(has_text=name_of(event.players[seat["playerId"]]))
        expect(line).to_contain_text(f"{seat['score']}+{seat['points']:g}")


def test_a_round_robin_says_how_a_leaver_counts(visit, sqlite_server):
    event = Event(sqlite_server, format="ROUND_ROBIN", rounds=None, manualRounds=True)
    event.do("rounds", number=1)
    [(_, [leaver, _]), _] = event.tables()
    event.finish_round()
    leaver.post(f"{event.path}/withdraw")
    for number in (2, 3):
        event.do("rounds", number=number)
        event.finish_round()
    standings = visit(f"tournament/{event.id}").region("Standings")
    expect(standings).to_contain_text("count alike for every opponent")
    expect(standings).to_contain_text("r Scored without an opponent who left early")


@pytest.mark.parametrize(("players", "size", "tables"), [(6, 2, [2, 2, 1]), (9, 3, [3, 1]), (14, 4, [4, 2, 1])])
def test_a_knockout_has_a_bracket(visit, sqlite_server, players, size, tables):
    event = Event(sqlite_server, players=players, format="KNOCKOUT", tableSize=size)
    desktop = visit(f"tournament/{event.id}")
    phone = visit(f"tournament/{event.id}", viewport=PHONE)
    for visitor in (desktop, phone):
        bracket = visitor.region("Bracket")
        expect(bracket.get_by_role("article", name="Table")).to_have_count(tables[0])
        expect(bracket.get_by_role("article", name="Bye")).to_have_count(2 if size == 2 else 0)
        expect(bracket.get_by_text("To be drawn")).to_have_count(sum(tables[1:]))
        assert visitor.overflow() == 0

    second = event.finish_round()["rounds"][1]
    bracket = desktop.region("Bracket")
    going_on = sum(len(each["playerIds"]) for each in second["tables"])
    expect(bracket.get_by_role("img", name="Goes on")).to_have_count(going_on - (2 if size == 2 else 0))
    expect(bracket.locator(".bracket-lines path:not(.is-to-come)")).to_have_count(going_on)
    assert desktop.overflow() == 0

    for _ in tables[1:]:
        event.finish_round()
    expect(phone.region("Podium")).to_be_visible()
    phone.click("Bracket")
    expect(phone.region("Bracket").get_by_role("article").last).to_contain_text("1st")
    assert_readable(phone)


def test_a_thousand_players_come_in_pages_and_are_found_by_name(visit, start_server):
    server = start_server()
    event = Event(server, players=0, start=False, tableSize=4, manualRounds=True)
    event.do("invites", names=[*(f"Guest {number}" for number in range(998)), "Zoë van Dijk"])
    me = event.enter(server.player("Aki"))
    event.do("start")
    visitor = visit(f"tournament/{event.id}", me, url=server.url)
    cards = visitor.region("Pairings").get_by_role("article")
    expect(cards).to_have_count(26)
    expect(cards.first).to_contain_text("Aki")
    expect(column(visitor, 1)).to_have_count(51)
    visitor.click("Next", visitor.region("Standings"))
    expect(column(visitor, 1).first).to_have_text("Guest 50")
    expect(column(visitor, 1).last).to_have_text("AkiYou")
    assert visitor.overflow() == 0

    visitor.fill("Find a player", " DIJK, zoe")
    expect(cards).to_have_text([re.compile("Zoë van Dijk")])
    expect(column(visitor, 1)).to_have_text(["Zoë van Dijk"])
