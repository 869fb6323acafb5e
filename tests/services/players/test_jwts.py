"""A host's own accounts."""

import asyncio
import time
from contextlib import closing, suppress

import pytest

from domain.refusal import Refusal
from services.players import host_accounts
from services.settings import Settings
from tests.harness import TOKYO, Client, Refused, refusal
from tests.services.players.issuer import Issuer, new_key


def test_a_subject_is_one_player_whichever_token_it_brings(hosted, issuer):
    aki = Client(hosted, issuer.sign(sub="user|1", name="秋子"))
    again = Client(hosted, issuer.sign("rsa", sub="user|1", aud=["shop", "kifu"]))
    id = aki.post("/v1/matches", game=TOKYO, seats=1)["id"]

    assert again.play(id, "pass")["seats"][0]["player"] == aki.get("/v1/me") | {"name": "秋子"}
    assert Client(hosted, issuer.sign(sub="user|2")).match(id)["you"] is None


def test_no_subject_is_the_admin_or_a_player_of_kifus_own(hosted, issuer):
    own = hosted.player()

    assert refusal(Client(hosted, issuer.sign(sub="admin")).get, "/v1/admin/events").code == "FORBIDDEN"
    assert Client(hosted, issuer.sign(sub=own.id)).get("/v1/me")["id"] != own.id


@pytest.mark.parametrize(
    "wrong",
    [
        {"iss": "https://other.example"},
        {"aud": "shop"},
        {"aud": None},
        {"exp": 1},
        {"exp": None},
        {"sub": None},
        {"sub": ""},
        {"sub": "\ud800"},
        {"nbf": 2**40},
        {"signer": ("ES256", new_key())},
        {"signer": ("ES256", new_key()), "kid": "unknown"},
        {"signer": ("HS256", "a shared secret of thirty-two bytes")},
        {"signer": ("none", None)},
    ],
    ids=lambda wrong: str(wrong)[:24],
)
def test_a_jwt_that_is_wrong_is_refused(hosted, issuer, wrong):
    refused = refusal(Client(hosted, issuer.sign(**wrong)).get, "/v1/me")

    assert (refused.status, refused.code) == (401, "UNAUTHENTICATED")


def test_the_issuers_clock_may_be_ahead_but_expiry_is_exact(hosted, issuer):
    now = int(time.time())

    assert Client(hosted, issuer.sign(nbf=now + 50)).get("/v1/me")["id"]
    assert refusal(Client(hosted, issuer.sign(exp=now - 1)).get, "/v1/me").code == "UNAUTHENTICATED"


@pytest.mark.parametrize("name", [" ", "n" * 65, {"given": "Aki"}])
def test_the_username_stands_in_for_a_name_that_cannot_be_used(hosted, issuer, name):
    assert (
        Client(hosted, issuer.sign(sub=repr(name), name=name, preferred_username="aki")).get("/v1/me")["name"] == "aki"
    )


def test_a_name_that_cannot_be_used_is_replaced_and_an_erased_one_stays_erased(hosted, issuer):
    assert Client(hosted, issuer.sign(sub="lines", name="A\nB")).get("/v1/me")["name"].startswith("Player ")
    aki = Client(hosted, issuer.sign(sub="leaving", name="Aki"))

    aki.post(f"/v1/players/{aki.get('/v1/me')['id']}/erase")

    assert aki.get("/v1/me")["name"] == "(erased)"


def test_a_ban_holds_for_jwts(hosted, issuer):
    aki = Client(hosted, issuer.sign(sub="banned"))

    hosted.admin.post(f"/v1/players/{aki.get('/v1/me')['id']}/ban", reason="Spam")

    assert refusal(aki.get, "/v1/me").code == "FORBIDDEN"


def test_a_stream_ends_when_its_jwt_expires(hosted, issuer):
    Client(hosted, issuer.sign()).get("/v1/me")

    def endings(seconds):
        """None if it expired before the stream could open."""
        aki = Client(hosted, issuer.sign(exp=int(time.time()) + seconds))
        with suppress(Refused), aki.stream("/v1/me/turns") as messages:
            return [message["data"]["code"] for message in messages]

    assert next(ended for ended in map(endings, (1, 1, 3, 10)) if ended is not None) == ["UNAUTHENTICATED"]


def test_an_issuer_that_is_away_does_not_stop_the_start(caplog):
    with closing(Issuer()) as issuer:
        host = host_accounts.HostAccounts(Settings(jwt_issuer=issuer.name, jwt_audience="kifu", jwt_jwks=issuer.url))
        issuer.status = 503
        host.check_key_set()
    host.check_key_set()

    unwell, gone = caplog.messages
    assert "status 503" in unwell and "refused" in gone


def test_keys_are_fetched_seldom_follow_a_rotation_and_outlast_an_outage():
    async def outcome(token):
        try:
            return bool(await host.read(token))
        except Refusal as refused:
            return refused.code

    def wait(seconds):
        host._fetched_at -= seconds

    async def story():
        issuer.broken, old = True, issuer.sign()
        assert await outcome(old) == "UNAVAILABLE"
        issuer.broken = False
        wait(5)
        assert await outcome(old) is True

        issuer.keys = {"new": ("ES256", new_key())}
        new = issuer.sign("new")
        assert {await outcome(new) for _ in range(20)} == {"UNAUTHENTICATED"} and issuer.fetches == 2
        wait(5)
        assert (await outcome(new), await outcome(old)) == (True, "UNAUTHENTICATED")

        issuer.broken = True
        wait(300)
        assert await outcome(new) is True and issuer.fetches == 4

    with closing(Issuer()) as issuer:
        host = host_accounts.HostAccounts(Settings(jwt_issuer=issuer.name, jwt_audience="kifu", jwt_jwks=issuer.url))
        asyncio.run(story())


def test_the_request_for_keys_names_kifu():
    with closing(Issuer()) as issuer:
        host = host_accounts.HostAccounts(Settings(jwt_issuer=issuer.name, jwt_audience="kifu", jwt_jwks=issuer.url))
        host.check_key_set()

    assert issuer.user_agent.startswith("kifu/")


@pytest.mark.parametrize(
    "claims",
    [
        {"user_metadata": {"full_name": "Aki Mori"}, "email": "aki@example.com"},
        {"nickname": "Aki Mori"},
        {"name": "", "user_metadata": "text", "preferred_username": "Aki Mori"},
    ],
)
def test_a_player_who_came_with_no_name_gets_one_from_a_later_token(hosted, issuer, claims):
    subject = str(claims)
    assert Client(hosted, issuer.sign(sub=subject)).get("/v1/me")["name"].startswith("Player ")

    assert Client(hosted, issuer.sign(sub=subject, **claims)).get("/v1/me")["name"] == "Aki Mori"


def test_the_host_names_the_claim_and_a_players_own_choice_stands(start_server, issuer):
    flags = {"jwt_issuer": issuer.name, "jwt_audience": "kifu", "jwt_jwks": issuer.url}
    server = start_server(jwt_name_claim="missing, https://club.example/profile.shown", **flags)
    aki = Client(server, issuer.sign(name="Not this", **{"https://club.example/profile": {"shown": "Aki"}}))
    assert aki.get("/v1/me")["name"] == "Aki"

    aki.post("/v1/me/name", name="Chosen")

    assert aki.get("/v1/me")["name"] == "Chosen"
    assert [edge["node"]["name"] for edge in aki.get("/v1/players", search="cho")["edges"]] == ["Chosen"]


def test_a_closed_account_stays_closed_to_its_jwt_and_takes_no_name_from_it(hosted, issuer):
    aki = Client(hosted, issuer.sign(sub="leaver", name="Aki"))
    id = aki.post("/v1/me/close")["id"]

    assert "closed" in refusal(aki.get, "/v1/me").detail
    assert hosted.anonymous.get(f"/v1/players/{id}")["name"] == "(erased)"
