"""Handles, passwords and the ways back into an account."""

import json
from functools import partial

import pytest

from services import limits
from tests.harness import TOKYO, Client, at_once, refusal
from tests.services.damage import rows
from tests.services.players.logins import NEW_PASSWORD, PASSWORD, signed_in, unique, with_login


def is_signed_out(client):
    return refusal(client.get, "/v1/me").code == "UNAUTHENTICATED"


def test_a_password_gives_the_same_player_through_another_node(nodes):
    one, other = nodes
    aki = with_login(one)
    match = aki.post("/v1/matches", game=TOKYO, seats=1)

    again = signed_in(other, aki.handle)

    assert again.id == aki.id and again.match(match["id"])["you"]["seat"] == 0
    assert aki.get("/v1/me/account")["handle"] == aki.handle


@pytest.mark.parametrize("form", ["EMILY_O{}", " @emily_o{} ", "Émily.o{}", "ｅｍｉｌｙｏ{}", "ern1ly-0{}", "emlIyo{}"])
def test_a_handles_forms_sign_in_and_cannot_be_taken(sqlite_server, form):
    end = unique("")
    emily = with_login(sqlite_server, f"Emily_O{end}")

    assert signed_in(sqlite_server, form.format(end)).id == emily.id
    taken = refusal(sqlite_server.player().post, "/v1/me/account", handle=form.format(end), password=PASSWORD)
    assert (taken.status, taken.code) == (409, "HANDLE_TAKEN")


@pytest.mark.parametrize(
    ("handle", "password", "cause"),
    [
        ("аki-in-cyrillic", PASSWORD, "Latin letters"),
        ("two words", PASSWORD, "no spaces"),
        ("aki@example.com", PASSWORD, "Latin letters"),
        ("a\x00ki", PASSWORD, "Latin letters"),
        ("a\u200bki", PASSWORD, "Latin letters"),
        ("...", PASSWORD, "Latin letters"),
        ("ab", PASSWORD, "3 to 32"),
        ("a" * 33, PASSWORD, "3 to 32"),
        ("Adrnin", PASSWORD, "reserved"),
        ("someone", "short", "at least 8"),
        ("someone-else", "Someone Else", "not be the handle"),
        ("someone", "p" * 257, "length <= 256"),
    ],
)
def test_a_bad_handle_or_password_is_refused_with_its_cause(sqlite_server, handle, password, cause):
    aki = sqlite_server.player()

    refused = refusal(aki.post, "/v1/me/account", handle=handle, password=password)

    assert refused.code == "INVALID_INPUT" and cause in refused.detail
    assert aki.get("/v1/me/account")["handle"] is None


def test_a_password_is_the_same_however_its_accents_are_composed(sqlite_server):
    handle = sqlite_server.player().post("/v1/me/account", handle=unique("zoe"), password="caf\u00e9 au lait")["handle"]

    assert signed_in(sqlite_server, handle, "cafe\u0301 au lait").get("/v1/me/account")["handle"] == handle
    assert refusal(signed_in, sqlite_server, handle, "cafe au lait").status == 401


def test_one_of_many_who_ask_for_a_handle_at_once_gets_it(nodes):
    handle, players = unique("prize"), [nodes[n % 2].player() for n in range(6)]

    replies = at_once([partial(each.post, "/v1/me/account", handle=handle, password=PASSWORD) for each in players])

    (winner,) = [player for player, reply in zip(players, replies, strict=True) if isinstance(reply, dict)]
    assert signed_in(nodes[0], handle).id == winner.id


def test_a_refusal_does_not_tell_which_handles_exist(server):
    aki = with_login(server)
    recover = partial(server.anonymous.post, "/v1/sessions/recover", recoveryCode="0000", password=NEW_PASSWORD)

    for attempt in (partial(server.anonymous.post, "/v1/sessions", password="wrong"), recover):
        problems = [refusal(attempt, handle=handle).problem for handle in (aki.handle, unique("nobody"), "\x00", "")]
        assert problems[0]["status"] == 401 and problems == [problems[0]] * 4


def test_a_new_password_needs_the_old_one_and_ends_every_other_token(nodes):
    one, other = nodes
    aki = with_login(one)
    elsewhere, app = signed_in(other, aki.handle), Client(other, aki.post("/v1/me/tokens", scopes=["play"])["token"])
    change = partial(aki.post, "/v1/me/account", handle=aki.handle, password=NEW_PASSWORD)
    assert [refusal(change, **proof).code for proof in ({}, {"currentPassword": "wrong"})] == ["FORBIDDEN"] * 2

    with elsewhere.stream("/v1/me/turns") as turns:
        change(currentPassword=PASSWORD)
        assert next(message for message in turns if "data" in message)["event"] == "refusal"

    assert is_signed_out(elsewhere) and is_signed_out(app) and aki.get("/v1/me")["id"] == aki.id
    assert refusal(signed_in, other, aki.handle).status == 401
    assert signed_in(other, aki.handle, NEW_PASSWORD).id == aki.id


def test_a_new_handle_frees_the_old_one_and_ends_no_sign_in(server):
    aki = with_login(server)
    elsewhere = signed_in(server, aki.handle)

    made = aki.post("/v1/me/account", handle=unique("new"), password=PASSWORD, currentPassword=PASSWORD)

    assert elsewhere.get("/v1/me/account")["handle"] == made["handle"]
    assert refusal(signed_in, server, aki.handle).status == 401
    assert with_login(server, aki.handle).handle == aki.handle


def test_a_lost_reply_gives_the_same_recovery_code_again(server):
    aki = with_login(server)
    body = {"handle": aki.handle, "password": NEW_PASSWORD, "currentPassword": PASSWORD}

    first, again = (aki.post("/v1/me/account", key="once", **body) for _ in range(2))

    assert first == again and first["recoveryCode"] != aki.recovery_code
    assert refusal(aki.post, "/v1/me/account", key="once", **body | {"password": "something else"}).status == 422


def test_a_recovery_code_works_once_as_people_type_it_and_ends_every_token(server):
    aki = with_login(server)
    typed = aki.recovery_code.lower().replace("-", " ").replace("0", "O").replace("1", "l")
    recover = partial(server.anonymous.post, "/v1/sessions/recover", handle=aki.handle, password=NEW_PASSWORD)
    assert refusal(recover, recoveryCode=typed, password="short").code == "INVALID_INPUT"

    made = recover(recoveryCode=typed)

    assert Client(server, made["token"]).get("/v1/me")["id"] == aki.id and is_signed_out(aki)
    assert refusal(recover, recoveryCode=typed).status == 401
    assert signed_in(server, aki.handle, NEW_PASSWORD).id == aki.id
    assert recover(recoveryCode=made["recoveryCode"])["id"] == aki.id


def test_a_recovery_code_sent_to_two_nodes_at_once_works_once(nodes):
    aki = with_login(nodes[0])
    body = {"handle": aki.handle, "recoveryCode": aki.recovery_code}

    passwords = [f"password {n}" for n in range(4)]
    replies = at_once(
        [partial(nodes[n % 2].anonymous.post, "/v1/sessions/recover", password=passwords[n], **body) for n in range(4)]
    )

    (password,) = [password for password, reply in zip(passwords, replies, strict=True) if isinstance(reply, dict)]
    assert signed_in(nodes[1], aki.handle, password).id == aki.id
    assert len(rows(nodes[0].database, f"SELECT id FROM logins WHERE player = '{aki.id}'")) == 1


def test_no_sign_in_with_the_old_password_outlives_a_change_that_it_races(nodes):
    aki = with_login(nodes[0])
    change = partial(aki.post, "/v1/me/account", handle=aki.handle, password=NEW_PASSWORD, currentPassword=PASSWORD)

    _, *thieves = at_once([change, *[partial(signed_in, nodes[1], aki.handle)] * 6])

    assert all(thief == "UNAUTHENTICATED" or is_signed_out(thief) for thief in thieves)


def test_the_store_holds_no_password_or_code_and_the_log_no_handle(server):
    aki = server.player()
    made = aki.post("/v1/me/account", key="once", handle=unique("private"), password=PASSWORD)

    (login,) = rows(server.database, f"SELECT * FROM logins WHERE player = '{aki.id}'")
    log = repr(rows(server.database, f"SELECT state FROM stored_events WHERE originator_id LIKE '%{aki.id}%'"))

    assert login["password_hash"].startswith("$argon2id$")
    assert not any(secret in repr(dict(login)) for secret in (PASSWORD, made["recoveryCode"].replace("-", "")))
    assert login["id"] in log and made["handle"] not in log and "argon2" not in log


def test_the_hash_of_a_keyed_request_confirms_no_guess_at_what_a_player_typed(sqlite_server):
    fingerprints = set()
    for player in (sqlite_server.player(), sqlite_server.player()):
        for path in ("/v1/me/name", "/v1/me/tokens"):
            player.post(path, key=path, name="The same text")
        used = rows(sqlite_server.database, f"SELECT * FROM stored_events WHERE originator_id LIKE 'key:{player.id}:%'")
        fingerprints |= {json.loads(row["state"])["fingerprint"] for row in used}

    # A plain hash would be the same for both players.
    assert len(fingerprints) == 4


def test_a_banned_player_is_told_so_only_with_the_right_password(sqlite_server):
    aki = with_login(sqlite_server)
    sqlite_server.admin.post(f"/v1/players/{aki.id}/ban", reason="Cheating")
    recovery = {"handle": aki.handle, "recoveryCode": aki.recovery_code, "password": NEW_PASSWORD}

    assert "Cheating" in refusal(signed_in, sqlite_server, aki.handle).detail
    assert "Cheating" in refusal(sqlite_server.anonymous.post, "/v1/sessions/recover", **recovery).detail
    assert refusal(signed_in, sqlite_server, aki.handle, "wrong").status == 401


def test_at_the_limit_of_tokens_a_sign_in_replaces_the_oldest_sign_in(sqlite_server):
    aki = with_login(sqlite_server)
    oldest = signed_in(sqlite_server, aki.handle)
    for _ in range(limits.TOKENS_PER_PLAYER - 2):
        aki.post("/v1/me/tokens")

    newest = signed_in(sqlite_server, aki.handle)

    assert is_signed_out(oldest) and len(newest.get("/v1/me/tokens")["tokens"]) == limits.TOKENS_PER_PLAYER


def test_the_admins_link_brings_a_guest_back_once(start_node):
    node = start_node()
    guest = node.player("Guest")
    replaced, link = (node.admin.post(f"/v1/players/{guest.id}/recovery-link") for _ in range(2))
    redeem = partial(node.anonymous.post, "/v1/sessions/recovery-link", password=PASSWORD)
    assert guest.get("/v1/me")["name"] == "Guest"
    assert refusal(redeem, code=replaced["code"], handle="guest").code == "NOT_FOUND"
    assert "no handle yet" in refusal(redeem, code=link["code"]).detail

    made = redeem(code=f" https://kifu.example{link['link'].upper()} ", handle="guest")

    assert made["id"] == guest.id == signed_in(node, "guest").id and is_signed_out(guest)
    assert refusal(redeem, code=link["code"]).code == "NOT_FOUND"


def test_the_admins_link_expires_and_keeps_the_handle(start_node):
    node = start_node()
    aki = with_login(node)
    issue = partial(node.admin.post, f"/v1/players/{aki.id}/recovery-link")
    redeem = partial(node.anonymous.post, "/v1/sessions/recovery-link", password=NEW_PASSWORD)
    old = issue()
    node.clock.advance(limits.RECOVERY_LINK_SECONDS)

    assert refusal(redeem, code=old["code"]).code == "NOT_FOUND"
    assert redeem(code=issue()["code"])["handle"] == aki.handle


def invited_player(server):
    organiser = server.player()
    plan = {"name": "Club night", "game": TOKYO, "format": "SWISS", "rounds": 1, "tableSize": 2}
    path = f"/v1/tournaments/{organiser.post('/v1/tournaments', **plan)['id']}/invites"
    code = organiser.post(path, names=["Chie"])["invites"][0]["code"]
    made = server.anonymous.post("/v1/invites/redeem", code=code)
    return organiser, path, Client(server, made["token"], made["id"])


def test_an_organisers_invite_cannot_open_an_account_with_a_password(sqlite_server):
    organiser, path, chie = invited_player(sqlite_server)
    kept = organiser.post(f"{path}/reissue", playerId=chie.id)["code"]

    chie.post("/v1/me/account", handle=unique("chie"), password=PASSWORD)

    assert refusal(sqlite_server.anonymous.post, "/v1/invites/redeem", code=kept).code == "FORBIDDEN"
    assert refusal(organiser.post, f"{path}/reissue", playerId=chie.id).code == "FORBIDDEN"
    assert chie.get("/v1/me")["id"] == chie.id


def test_a_list_that_is_sent_again_finds_a_player_who_has_renamed(server):
    organiser, path, chie = invited_player(server)
    chie.post("/v1/me/name", name="Dai")

    again, dai = (invite["player"]["id"] for invite in organiser.post(path, names=["Chie", "Dai"])["invites"])

    assert again == chie.id != dai
