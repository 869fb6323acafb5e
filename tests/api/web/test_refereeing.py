"""A referee at the table, and the players who call one."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.web.visitor import PHONE
from tests.harness import TOKYO, YOKOHAMA
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long

CLOCK = {"kind": "BANK", "seconds": 600, "onTimeout": "FORFEIT"}


def dialog(visitor):
    return visitor.page.get_by_role("dialog").last


def begin(referee, ruling):
    referee.click(ruling, referee.open("Referee"))
    return dialog(referee)


def confirm(referee, reason, verb):
    referee.click(reason, dialog(referee))
    referee.click(verb, dialog(referee))


def offers(referee):
    return referee.open("Referee").locator(".refereeing button")


def test_a_referee_answers_a_call_in_a_duplicate_event_from_a_phone(visit, sqlite_server):
    event = Event(sqlite_server, 4, duplicate=True, clock=CLOCK)
    id, (aki, ben) = event.tables()[1]
    names = [seat["player"]["name"] for seat in aki.match(id)["seats"]]
    player = visit(f"match/{id}", aki, viewport=PHONE)
    referee = visit("ratings", event.host, viewport=PHONE)
    start = aki.match(id)["version"]
    aki.play(id, "pass")
    ben.play(id, "pass")

    player.choose("Call a referee")
    player.click("Take back the call")
    expect(player.region("Call for a referee")).to_have_count(0)
    player.choose("Call a referee")
    player.sees("You have called a referee.")
    expect(player.button("Call a referee", player.open("Menu"))).to_have_count(0)
    player.click("Close")
    expect(player.button("Referee")).to_have_count(0)
    expect(referee.page).to_have_title(re.compile("A referee is called"))
    referee.page.reload()
    referee.region("Notices").get_by_role("link", name="calls a referee to table 2 in round 1").click()
    expect(referee.region("Call for a referee")).to_contain_text(names[0])
    expect(referee.page).to_have_title("A referee is called · Round 1, table 2 · kifu")

    asked = begin(referee, "Pause")
    for text in ("Round 1, table 2", *names):
        expect(asked).to_contain_text(text)
    confirm(referee, "A dispute", "Pause")
    expect(player.region("Rulings")).to_contain_text("Host pauses the match: A dispute")

    before = [seat["secondsLeft"] for seat in aki.match(id)["seats"]]
    begin(referee, "Add time").get_by_label("For").select_option("1")
    confirm(referee, "Time lost to a ruling", "Add time")
    expect(player.region("Rulings")).to_contain_text("Time lost to a ruling")
    assert [seat["secondsLeft"] for seat in aki.match(id)["seats"]] == pytest.approx([before[0], before[1] + 120])

    referee.page.get_by_label("Replay").fill(str(start))
    referee.reaches(start)
    referee.click("Roll back to here")
    going = dialog(referee).get_by_role("list", name="Moves that go").get_by_role("listitem")
    expect(dialog(referee)).to_contain_text("cannot be undone")
    listed = going.evaluate_all("items => items.map(item => item.value)")
    confirm(referee, "A slip of the finger", "Roll back")
    expect(player.region("Rulings")).to_contain_text(re.compile("Host takes play back.*A slip of the finger"))
    assert listed == aki.events(id)[-1]["data"]["versions"]
    expect(referee.status).to_have_text("Paused by a referee")

    begin(referee, "Close the call")
    referee.click("Close the call", dialog(referee))
    expect(player.region("Call for a referee")).to_have_count(0)
    begin(referee, "Resume")
    referee.click("Resume", dialog(referee))
    expect(player.status).to_have_text("Your turn")
    expect(player.region("Rulings")).to_contain_text("A slip of the finger")
    player.click("One step back")
    player.click("Back to now")
    player.click("Pass")
    expect(player.region("Rulings")).to_have_count(0)

    asked = begin(referee, "Set a result")
    asked.get_by_role("group", name=names[0]).get_by_label("Place").select_option("2")
    asked.get_by_role("group", name=names[0]).get_by_label("Score").fill("40")
    referee.click("Continue")
    standings = [{"seat": 0, "rank": 2, "score": 40}, {"seat": 1, "rank": 1, "score": 0}]
    warnings = event.host.post(f"/v1/matches/{id}/result/preview", standings=standings)["warnings"]
    assert len(warnings) > 1
    expect(dialog(referee).locator(".ruling-warning")).to_have_text([each["text"] for each in warnings])
    assert aki.match(id)["status"] == "ACTIVE"
    referee.click("Back")
    asked.get_by_role("group", name=names[1]).get_by_label("Score").fill("41")
    referee.click("Continue")
    confirm(referee, "No time is left", "Confirm the result")
    expect(player.region("Rulings")).to_contain_text(re.compile("Host sets the result.*No time is left"))
    assert [(each["seat"], each["score"]) for each in aki.match(id)["result"]["standings"]] == [(1, 41), (0, 40)]
    expect(offers(referee)).to_have_text(["Inspect", "Correct the result"])

    asked = begin(referee, "Correct the result")
    expect(asked.get_by_role("group", name=names[0]).get_by_label("Place")).to_have_value("2")
    expect(asked.get_by_role("group", name=names[1]).get_by_label("Score")).to_have_value("41")
    referee.click("Cancel")
    assert referee.overflow() == player.overflow() == 0


def test_a_chosen_referee_makes_a_match_unrated_and_can_inspect_roll_back_and_abort(visit, sqlite_server):
    aki, stranger, judge = map(sqlite_server.player, ("Aki", "Stranger", "Judge" + "W" * 59))
    creator = visit(f"new/{YOKOHAMA}", aki)
    creator.sees("Naming one makes the match unrated.")
    creator.fill("Name a referee", "JudgeWW")
    creator.page.get_by_role("group", name="Players found").get_by_role("button").first.click()
    creator.click("Create the match")
    creator.page.locator(".match").wait_for()
    id = creator.page.url.rpartition("/")[2]
    match = aki.match(id)
    assert match["unratedReason"] == "CHOSEN_REFEREE"

    referee = visit(f"match/{id}", judge)
    expect(referee.region("1 free seat")).to_be_visible()
    expect(referee.button("Take a seat")).to_have_count(0)
    newcomer = visit("", stranger, viewport=PHONE)
    entry = newcomer.region("Open tables").locator(f'a[href$="{id}"]')
    expect(entry).to_contain_text(match["unratedText"])
    entry.click()
    expect(newcomer.region("1 free seat")).to_contain_text(match["unratedText"])
    expect(newcomer.region("1 free seat")).to_contain_text("JudgeW")
    assert newcomer.overflow() == 0
    newcomer.click("Take a seat")
    referee.page.locator(".yokohama").wait_for()
    expect(offers(referee)).to_have_text(["Pause", "Inspect", "Set a result", "Abort"])
    expect(newcomer.open("Menu")).to_contain_text(match["unratedText"])

    begin(referee, "Inspect")
    confirm(referee, "A check for fair play", "Inspect")
    secrets = referee.page.get_by_role("list", name="Secrets").get_by_role("listitem")
    expect(secrets.first).to_be_visible()
    assert not set(secrets.all_inner_texts()) & {each["text"] for each in judge.events(id)}
    expect(dialog(referee).locator(".yokohama")).to_be_visible()
    referee.click("Close", dialog(referee))
    newcomer.page.locator(".looks summary").click()
    expect(newcomer.page.locator(".looks")).to_contain_text("A check for fair play")
    newcomer.click("Close")

    versions = []
    for _ in range(3):
        mover = next(each for each in (aki, stranger) if each.legal(id))
        versions.append(mover.match(id)["version"])
        last = mover.play(id, mover.legal(id)[0])["version"]
    referee.reaches(last)
    begin(referee, "Roll back").get_by_label("Go back to just before").select_option(str(versions[1]))
    expect(dialog(referee).get_by_role("listitem")).to_have_count(last - versions[1])
    confirm(referee, "The players agree", "Roll back")
    expect(newcomer.region("Rulings")).to_contain_text(f"back to step {versions[1]}")

    expect(begin(referee, "Abort")).to_contain_text("cannot be undone")
    referee.fill("Reason", "<b>Fire</b> drill")
    referee.click("Abort the game")
    expect(newcomer.region("Rulings")).to_contain_text("aborts the match: <b>Fire</b> drill")
    assert aki.match(id)["status"] == "ABORTED"
    assert newcomer.overflow() == 0


def test_a_refused_ruling_says_why_and_keeps_its_dialog(visit, sqlite_server):
    id, _ = sqlite_server.match(TOKYO)
    referee = visit(f"match/{id}", sqlite_server.admin)
    asked = begin(referee, "Pause")
    sqlite_server.admin.post(f"/v1/matches/{id}/pause", reason="Another referee was first")
    confirm(referee, "A dispute", "Pause")
    expect(asked.get_by_role("alert")).to_have_text("The match is already paused.")
    referee.forgive("409")
