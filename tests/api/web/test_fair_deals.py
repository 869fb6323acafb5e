"""Fair deals in a browser, by each way of taking a seat."""

import re
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tests.api.web.test_check import run_shown_command
from tests.api.web.visitor import PHONE
from tests.backends import eventually
from tests.harness import TOKYO
from tests.services.meeting.calls import act

pytestmark = pytest.mark.long

ENTROPY = "what a player with a program of their own chose"
HASH = sha256(ENTROPY.encode()).hexdigest()
JARGON = re.compile("entropy|hash|commit|reveal", re.IGNORECASE)


def match_id(visitor):
    visitor.page.wait_for_url("**/match/*")
    return visitor.page.url.rpartition("/")[2]


def create(visitor, seats="2", rivals="People"):
    """Fills in the form, and returns the new match's id."""
    visitor.go(f"new/{TOKYO}")
    visitor.page.get_by_label("Seats").select_option(seats)
    visitor.page.get_by_label("Rivals").select_option(label=rivals)
    visitor.page.get_by_label("Fair deal").check()
    visitor.click("Create the match")
    return match_id(visitor)


def open_table(player, **terms):
    """A fair match whose creator uses no browser, and so reveals only when the test says so."""
    return player.post("/v1/matches", game=TOKYO, seats=2, fairDeal=True, entropyHash=HASH, **terms)["id"]


def revealed(player, id):
    return [seat["revealed"] for seat in player.match(id)["seats"]]


@pytest.mark.parametrize(("seats", "rivals", "parts"), [("1", "People", [True]), ("2", "Random bots", [True, None])])
def test_the_switch_starts_a_solo_or_a_bot_game_at_once(visit, sqlite_server, seats, rivals, parts):
    aki = sqlite_server.player()
    visitor = visit(player=aki, viewport=PHONE)
    id = create(visitor, seats, rivals)

    expect(visitor.status).to_have_text("Your turn")
    expect(visitor.page.locator(".heading")).to_contain_text("Fair deal")
    assert revealed(aki, id) == parts


def test_two_browsers_shuffle_across_a_reload_check_the_game_and_play_a_rematch(visit, start_server, tmp_path):
    server = start_server()
    aki, ben = server.player("Aki"), server.player("Ben")
    one = visit(player=aki, url=server.url, viewport=PHONE)
    id = create(one)
    one.sees("within 1 day of the table filling")
    expect(one.region("1 free seat")).not_to_contain_text(JARGON)
    one.page.goto("about:blank")

    other = visit(player=ben, url=server.url, viewport=PHONE)
    other.region("Open tables").get_by_role("link", name=re.compile("Fair deal")).click()
    other.click("Take a seat")
    other.sees("Your part is in")
    expect(other.region("The table is full")).to_contain_text(re.compile("Waiting for .Aki. until"))
    expect(other.region("The table is full")).not_to_contain_text(JARGON)
    assert revealed(aki, id) == [False, True]

    one.go("ratings")
    expect(other.status).to_have_text("Your turn")
    act(ben, id, "resign")
    for visitor in (one.go(f"match/{id}"), other):
        visitor.click("Check this game")
        visitor.sees("nobody could steer the shuffle")
        assert visitor.overflow() == 0
        assert run_shown_command(visitor, tmp_path).returncode == 0

    one.click("Rematch")
    other.click("Accept the rematch")
    for visitor in (one, other):
        expect(visitor.status).to_have_text("Your turn")
    assert match_id(one) != id
    assert revealed(aki, match_id(one)) == [True, True]


def test_an_invitation_is_accepted_in_the_lobby(visit, sqlite_server):
    aki, ben = sqlite_server.player(), sqlite_server.player()
    id = open_table(aki, invited=[ben.id])
    guest = visit(player=ben)
    expect(guest.region("Invitations")).to_contain_text("Fair deal")
    guest.click("Accept")
    guest.sees("Your part is in")
    expect(guest.button("Leave")).to_have_count(0)

    aki.post(f"/v1/matches/{id}/reveal", entropy=ENTROPY)

    expect(guest.status).to_have_text("Your turn")


def test_a_tab_that_was_open_before_finishes_for_one_that_was_closed(visit, sqlite_server):
    aki, ben = sqlite_server.player(), sqlite_server.player()
    stays = visit("ratings", aki)
    stays.page.wait_for_function("id => localStorage.getItem('kifu.notices.' + id)", arg=aki.id)
    with stays.page.context.new_page() as tab:
        tab.goto(f"{stays.url}/#/new/{TOKYO}")
        tab.get_by_label("Fair deal").check()
        tab.get_by_role("button", name="Create the match").click()
        tab.wait_for_url("**/match/*")
        id = tab.url.rpartition("/")[2]

    ben.post(f"/v1/matches/{id}/join", entropyHash=HASH)
    ben.post(f"/v1/matches/{id}/reveal", entropy=ENTROPY)

    stays.sees("Your turn in")


def test_another_browser_cannot_finish_and_leaving_is_named_at_the_table_and_on_the_profile(visit, sqlite_server):
    aki, ben = sqlite_server.player("Aki"), sqlite_server.player("Ben")
    id = open_table(aki)
    visitor = visit(f"match/{id}", aki, viewport=PHONE)
    visitor.sees("does not have your part")
    visitor.go("")

    ben.post(f"/v1/matches/{id}/join", entropyHash=sha256(b"Ben's").hexdigest())
    expect(visitor.region("Your matches")).to_contain_text("Yours to shuffle")
    visitor.region("Notices").get_by_role("link", name=re.compile("waits for your part of the shuffle")).click()
    expect(visitor.region("The table is full")).to_contain_text("does not have your part")
    visitor.click("Leave")
    visitor.click("Leave", visitor.page.get_by_role("dialog"))

    # Ben has not revealed either, but his time was not up.
    expect(visitor.page.get_by_text("did not take part")).to_have_text(re.compile("^.Aki. did not take part"))
    visitor.click("Check this game")
    visitor.sees("the host may have ignored it")
    visitor.go(f"player/{aki.id}").sees("1 fair deal called off")


def test_a_part_is_held_back_and_the_player_is_told_if_the_key_is_not_published(visit, sqlite_server):
    aki = sqlite_server.player()
    visitor = visit(player=aki)
    visitor.page.route("**/jwks.json", lambda route: route.fulfill(json={"keys": []}))
    id = create(visitor, seats="1")

    expect(visitor.region("The table is full")).to_contain_text("holding back its part")
    assert revealed(aki, id) == [False]
    visitor.page.unroute_all()
    expect(visitor.status).to_have_text("Your turn")


def test_signing_out_keeps_the_part_and_the_receipts_for_the_next_sign_in(visit, sqlite_server):
    aki, ben = sqlite_server.player(), sqlite_server.player()
    visitor = visit(player=aki)
    id = create(visitor)
    visitor.go("account").click("Sign out")
    visitor.click("Sign out anyway")
    ben.post(f"/v1/matches/{id}/join", entropyHash=HASH)
    ben.post(f"/v1/matches/{id}/reveal", entropy=ENTROPY)

    visitor.page.get_by_text("I have a token").click()
    visitor.page.get_by_label("Token", exact=True).fill(aki.token)
    assert revealed(aki, id) == [False, True]
    visitor.page.keyboard.press("Enter")

    expect(visitor.region("Your matches")).to_contain_text("Your turn")
    act(ben, id, "resign")
    visitor.go(f"match/{id}").click("Check this game")
    visitor.sees("nobody could steer the shuffle")


def test_the_pages_say_why_plain_http_has_no_fair_deal(visit, sqlite_server):
    aki = sqlite_server.player()
    visitor = visit("ratings", aki)
    visitor.lose_web_crypto()

    visitor.go(f"match/{open_table(sqlite_server.player())}").sees("A fair deal needs HTTPS")
    visitor.go(f"new/{TOKYO}")
    expect(visitor.page.get_by_label("Fair deal")).to_be_disabled()
    visitor.sees("A fair deal needs HTTPS")
    visitor.click("Create the match")
    assert aki.match(match_id(visitor))["fairDeal"] is False


def test_a_private_link_seats_a_newcomer_and_a_miss_is_not_said_to_reach_the_profile(visit, sqlite_server):
    aki = sqlite_server.player()
    id = open_table(aki, private=True)
    guest = visit(f"match/{id}?invite={aki.match(id)['inviteCode']}", viewport=PHONE)
    expect(guest.region("1 free seat")).not_to_contain_text("profile")
    guest.click("Take a seat")
    guest.give_name("Ben")
    guest.sees("Your part is in")
    guest.sees("to shuffle")

    expect(visit(f"match/{id}", aki).region("The table is full")).to_contain_text("its record will say")


def test_a_profile_shows_a_miss_at_short_notice(visit, sqlite_server):
    aki, ben = sqlite_server.player(), sqlite_server.player()
    id = open_table(aki, revealSeconds=1)
    ben.post(f"/v1/matches/{id}/join", entropyHash=sha256(b"Ben's").hexdigest())
    visitor = visit(f"match/{id}")
    visitor.sees("did not take part")
    eventually(lambda: ben.get(f"/v1/players/{ben.id}/profile")["missedRevealsAtShortNotice"])

    visitor.go(f"player/{ben.id}").sees("missed a shuffle at short notice")


def test_the_daily_page_shows_the_commitments(visit, sqlite_server):
    challenge = sqlite_server.anonymous.get(f"/v1/games/{TOKYO}/challenge")
    visitor = visit(f"daily?day={challenge['day']}", viewport=PHONE)
    visitor.page.get_by_role("region", name=re.compile("Tokyo")).get_by_text("The deal's fingerprint").click()

    visitor.sees(challenge["commitment"])
    visitor.sees(challenge["nextCommitment"])
    assert visitor.overflow() == 0
