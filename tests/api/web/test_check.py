"""What "Check this game" says, and the files that it offers."""

import json
import subprocess

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from playwright.sync_api import expect

from domain.match.signed import Receipt
from domain.signature import SigningKey, public_jwk, read_signed
from tests.api.web.hands import click_move
from tests.api.web.visitor import PHONE
from tests.harness import KIFU, TOKYO, environment
from tests.services.meeting.calls import act

pytestmark = pytest.mark.long

PASSED, FAILED, NOT_CHECKED = "The check found nothing wrong", "This game failed the check", "Nothing was checked"
FILES = ("Save the signed record", "Save the host's keys", "Save my receipts")
RECORD = "**/record?*"
RULED = [{"seat": 1, "rank": 1, "score": 7}, {"seat": 0, "rank": 2, "score": 5}]


def check(visitor, verdict):
    visitor.click("Check this game")
    panel = visitor.region("Check this game")
    expect(panel.get_by_role("heading", level=2)).to_contain_text(verdict)
    return panel


def save(visitor, label, folder):
    with visitor.page.expect_download() as started:
        visitor.click(label)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def run_shown_command(visitor, folder):
    """Saves the files, and runs the command just as the page gives it."""
    for label in FILES:
        save(visitor, label, folder)
    program, *arguments = visitor.page.locator(".command").inner_text().split()
    assert program == "kifu"
    return subprocess.run([*KIFU, *arguments], cwd=folder, env=environment(), capture_output=True, text=True)


def finished(server, **terms):
    id, players = server.match(**terms)
    act(players[1], id, "resign")
    return id, players


@pytest.fixture
def played(visit, sqlite_server):
    """A plain match that a browser joined and made a move in: the visitor, the player and the match's id."""
    aki, ben = sqlite_server.player("Aki"), sqlite_server.player("Ben")
    id = ben.post("/v1/matches", game=TOKYO, seats=2)["id"]
    visitor = visit(f"match/{id}", aki, viewport=PHONE)
    visitor.click("Take a seat")
    expect(visitor.status).to_have_text("Your turn")
    click_move(visitor, aki, id, lambda legal: legal[0])
    expect(visitor.button("Check this game")).to_have_count(0)
    act(ben, id, "resign")
    visitor.reaches(aki.match(id)["version"])
    return visitor, aki, id


def test_a_player_keeps_each_receipt_and_the_saved_files_pass_the_shown_command(played, tmp_path):
    visitor, aki, id = played
    visitor.page.reload()

    panel = check(visitor, PASSED)

    for said in ("2 receipts", "could have steered", "look at the cards", "comes from the host", "does not replay"):
        expect(panel).to_contain_text(said)
    expect(panel).not_to_contain_text("no receipt")
    assert visitor.overflow() == 0
    receipts = json.loads(save(visitor, "Save my receipts", tmp_path).read_text())
    versions = sorted({read_signed(receipt, Receipt).claims.version for receipt in receipts})
    assert len(versions) == 3 and versions[-1] == aki.match(id)["version"]
    verified = run_shown_command(visitor, tmp_path)
    assert (verified.returncode, verified.stdout.splitlines()[-1]) == (0, "SOUND")


def test_a_record_that_is_changed_on_its_way_fails_and_is_the_one_that_is_saved(played, sqlite_server, tmp_path):
    visitor, aki, id = played

    def change(route):
        record = route.fetch().json()
        record["events"][2]["at"] += 1
        route.fulfill(json=record)

    visitor.page.route(RECORD, change, times=1)
    panel = check(visitor, FAILED)

    for said in ("not the one that the host signed", "See step 3", "Keep the evidence"):
        expect(panel).to_contain_text(said)
    expect(panel).not_to_contain_text("What it shows")
    assert run_shown_command(visitor, tmp_path).returncode == 1

    sqlite_server.admin.post(f"/v1/matches/{id}/result", standings=RULED, reason="A slip of the finger.")
    visitor.reaches(aki.match(id)["version"])
    expect(panel).to_contain_text(FAILED)


def test_a_host_that_signed_another_story_is_exposed(visit, sqlite_server, tmp_path):
    id, players = finished(sqlite_server)
    key = SigningKey(Ed25519PrivateKey.generate())
    keys = sqlite_server.anonymous.get("/.well-known/jwks.json")["keys"]
    other_story = key.sign(Receipt(id, 3, "ab" * 32))
    visitor = visit(player=players[0])
    visitor.page.route("**/jwks.json", lambda route: route.fulfill(json={"keys": [*keys, public_jwk(key.id)]}))
    view = players[0].match(id) | {"signedReceipt": other_story}
    visitor.page.route(f"**/v1/matches/{id}", lambda route: route.fulfill(json=view))

    expect(check(visitor.go(f"match/{id}"), FAILED)).to_contain_text("two different stories")
    assert "PROOF that the server told two stories" in run_shown_command(visitor, tmp_path).stdout


def test_a_result_that_is_shown_but_not_recorded_fails(visit, sqlite_server):
    id, players = finished(sqlite_server)
    view = players[1].match(id)
    for standing in view["result"]["standings"]:
        standing["rank"] = 3 - standing["rank"]
    visitor = visit(player=players[1])
    visitor.page.route(f"**/v1/matches/{id}", lambda route: route.fulfill(json=view))

    expect(check(visitor.go(f"match/{id}"), FAILED)).to_contain_text("not the one in the host's signed record")


def test_a_result_that_a_referee_set_passes(visit, sqlite_server):
    id, players = finished(sqlite_server)
    sqlite_server.admin.post(f"/v1/matches/{id}/result", standings=RULED, reason="A slip of the finger.")

    check(visit(f"match/{id}", players[0]), PASSED)


def test_a_spectator_of_a_private_match_is_told_that_it_shows_less(visit, sqlite_server):
    id, players = finished(sqlite_server, private=True)
    visitor = visit(f"match/{id}?invite={players[0].match(id)['inviteCode']}")

    # The first check leaves the record's signature among the receipts.
    for _ in range(2):
        panel = check(visitor, PASSED)
        expect(panel).to_contain_text("no receipt from before the end")
        expect(panel).not_to_contain_text("It agrees with")
        visitor.click("Close")


def test_a_match_that_was_aborted_in_play_can_be_checked(visit, sqlite_server):
    id, players = sqlite_server.match()
    sqlite_server.admin.post(f"/v1/matches/{id}/abort", reason="The hall is closing.")

    expect(check(visit(f"match/{id}", players[0]), PASSED)).to_contain_text("The host signed a record")


def test_a_shared_deal_waits_for_the_others(visit, sqlite_server):
    aki = sqlite_server.player()
    id = aki.post(f"/v1/games/{TOKYO}/challenge")["id"]
    act(aki, id, "resign")
    visitor = visit(f"match/{id}", aki)

    panel = visitor.region("Check this game")

    expect(panel).to_contain_text("Others are still playing this deal")
    expect(panel.get_by_role("button")).to_have_text(["Save my receipts"])


def test_offline_nothing_is_checked_until_the_browser_is_back(visit, sqlite_server):
    id, players = finished(sqlite_server)
    visitor = visit(f"match/{id}", players[0])
    expect(visitor.button("Rematch")).to_be_visible()
    visitor.page.context.set_offline(True)
    try:
        expect(check(visitor, NOT_CHECKED)).to_contain_text("back online")
    finally:
        visitor.page.context.set_offline(False)

    visitor.click("Try again")
    visitor.sees(PASSED)
    # A poll may have fallen into the gap.
    visitor.errors[:] = [error for error in visitor.errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_plain_http_cannot_check_but_offers_the_files(visit, sqlite_server, tmp_path):
    id, players = finished(sqlite_server)
    visitor = visit(f"match/{id}", players[0])
    visitor.lose_web_crypto()

    expect(check(visitor, NOT_CHECKED)).to_contain_text("plain HTTP")
    assert run_shown_command(visitor, tmp_path).returncode == 0
