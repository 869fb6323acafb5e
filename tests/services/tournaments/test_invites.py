import asyncio
import base64
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from api.games import load_games
from domain.match.terms import Bot
from domain.refusal import Refusal
from domain.tournament.terms import Format
from services.bootstrap import open_services
from services.players.caller import Caller
from services.settings import Settings
from services.tournaments.plan import TournamentPlan
from tests.harness import TOKYO, Client, Refused, refusal
from tests.services.tournaments.event import Event

SHEET = "Spring open\r\n\r\nName;Club\r\nJosé;North\r\nTanaka, Aki;South\r\n"


def names(reply):
    return [each["player"]["name"] for each in reply["invites"]]


def test_an_imported_player_redeems_a_link_once_and_plays(server):
    event = Event(server, 0, start=False, inviteOnly=True)
    imported = event.do("invites", csvBase64=base64.b64encode(SHEET.encode("cp1252")).decode())
    assert names(imported) == ["José", "Tanaka, Aki"]
    invite = imported["invites"][0]
    assert invite["link"] == f"/#/invite/{invite['code']}"
    jose = event.redeem(f" {server.url}{invite['link'].upper()} ")
    assert refusal(event.redeem, invite["code"]).code == "WRONG_STATUS"
    assert [bool(each["code"]) for each in event.host.get(f"{event.path}/invites")["invites"]] == [False, True]
    assert refusal(jose.get, f"{event.path}/invites").code == "FORBIDDEN"
    event.do("start")
    assert jose.legal(event.tables()[0][0])


def test_a_list_that_has_grown_can_be_sent_again(sqlite_server):
    event = Event(sqlite_server, 0, start=False)
    first = event.do("invites", csv=SHEET)["invites"]
    second = event.do("invites", key="k", csv=SHEET + "Bo;\r\n")["invites"]
    assert (second[:2], len(second)) == (first, 3)
    assert event.do("invites", key="k", csv=SHEET + "Bo;\r\n")["invites"] == second
    assert len(event.read()["standings"]) == 3


def test_one_who_withdrew_comes_back_by_name_and_by_a_file_only_before_the_start(sqlite_server):
    event = Event(sqlite_server, 2, start=False, manualRounds=True)
    first = event.do("invites", csv=SHEET)["invites"]
    jose = event.redeem(first[0]["code"])
    event.do("withdraw", playerId=jose.id)
    assert event.do("invites", csv=SHEET)["invites"][0]["player"]["id"] == jose.id
    assert len(event.do("start")["standings"]) == 4
    event.do("withdraw", playerId=jose.id)
    event.do("invites", csv=SHEET)
    assert event.standing(jose)["status"] == "WITHDRAWN"
    event.do("invites", names=["josé"])
    assert jose.id in [id for table in event.read()["nextRound"]["tables"] for id in table["playerIds"]]
    event.do("disqualify", playerId=jose.id, reason="Two accounts")
    event.do("invites", names=["José"])
    assert event.standing(jose)["status"] == "DISQUALIFIED"


def test_a_refused_list_enters_nobody(sqlite_server):
    event = Event(sqlite_server, 1, start=False, maxPlayers=2)
    assert refusal(event.do, "invites", csv=SHEET).code == "TOURNAMENT_FULL"
    assert "place 2" in refusal(event.do, "invites", names=["Aki", " "]).detail
    assert "base64" in refusal(event.do, "invites", csvBase64="é").detail
    assert "encoding" in refusal(event.do, "invites", csvBase64="bmFtZQ==", encoding="zip").detail
    assert refusal(event.do, "invites").code == "INVALID_INPUT"
    assert len(event.read()["standings"]) == 1


def test_a_reissued_invite_replaces_the_lost_code_and_the_lost_token(sqlite_server):
    event = Event(sqlite_server, 0, start=False)
    [lost] = event.do("invites", names=["Aki"])["invites"]
    reissue = {"playerId": lost["player"]["id"]}
    old_phone = event.redeem(event.do("invites/reissue", **reissue)["code"])
    assert refusal(event.redeem, lost["code"]).code == "WRONG_STATUS"
    new_phone = event.redeem(event.do("invites/reissue", **reissue)["code"])
    assert new_phone.get("/v1/me") == lost["player"]
    assert refusal(old_phone.get, "/v1/me").code == "UNAUTHENTICATED"
    assert refusal(event.redeem, lost["code"].replace("-1-", "-3-")).code == "NOT_FOUND"


def test_no_link_reaches_a_read_only_token_or_outlives_the_tournament(sqlite_server):
    organiser = sqlite_server.player()
    made = organiser.post("/v1/tournaments", name="Cup", game="yokohama", format="SWISS", rounds=1, tableSize=2)
    path = f"/v1/tournaments/{made['id']}"
    (invite,) = organiser.post(f"{path}/invites", csv="name\nAnn")["invites"]
    reader = Client(sqlite_server, organiser.post("/v1/me/tokens", readOnly=True)["token"])

    assert refusal(reader.get, f"{path}/invites").code == "FORBIDDEN"
    organiser.post(f"{path}/abort", reason="Rain")
    assert refusal(sqlite_server.anonymous.post, "/v1/invites/redeem", code=invite["code"]).code == "WRONG_STATUS"


def test_of_many_who_redeem_one_code_one_gets_a_token(nodes):
    [invite] = Event(nodes[0], 0, start=False).do("invites", names=["Aki"])["invites"]

    def redeem(node):
        try:
            return node.anonymous.post("/v1/invites/redeem", code=invite["code"])["name"]
        except Refused as refused:
            return refused.code

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(redeem, nodes * 3)) == ["Aki"] + ["WRONG_STATUS"] * 5


def test_by_invitation_a_player_with_an_account_must_be_admitted(sqlite_server):
    event, aki = Event(sqlite_server, 0, start=False, inviteOnly=True), sqlite_server.player()
    assert refusal(event.enter, aki).code == "FORBIDDEN"
    assert refusal(event.do, "admit", playerIds=["nobody"]).code == "INVALID_INPUT"
    event.do("admit", playerIds=[aki.id])
    assert event.standing(event.enter(aki))["status"] == "ENTERED"


def test_the_log_holds_no_name_code_or_token(sqlite_server):
    event = Event(sqlite_server, 0, start=False)
    [invite] = event.do("invites", key="import", names=["Zebedee Quux"])["invites"]
    secrets = ["Zebedee", invite["code"][-24:], event.redeem(invite["code"]).token[-48:]]
    with closing(sqlite3.connect(sqlite_server.database)) as store:
        log = b"".join(state for (state,) in store.execute("SELECT state FROM stored_events"))
    assert invite["player"]["id"].encode() in log
    assert [secret for secret in secrets if secret.encode() in log] == []


def test_an_import_is_no_way_round_the_limits_on_registration(tmp_path):
    async def attempts(app, caller, lists):
        id = (await app.tournaments.create(caller, TournamentPlan("Open", TOKYO, Format.SWISS, 2, rounds=1))).id
        outcomes = []
        for work in (
            *(app.invites.enter(caller, id, each) for each in lists),
            app.tournaments.add_bots(caller, id, Bot.RANDOM, 65),
        ):
            try:
                await work
                outcomes.append("done")
            except Refusal as refused:
                outcomes.append(refused.code)
        return outcomes

    def run(player, *lists, **settings):
        with open_services(Settings(database=str(tmp_path / "kifu.db"), **settings), load_games()) as app:
            return asyncio.run(attempts(app, Caller(player), lists))

    limited = "RATE_LIMITED"
    assert run("host", ["a", "b", "c"], ["a", "b"], ["c"], registration_rate="2/hour") == [
        limited,
        "done",
        limited,
        limited,
    ]
    assert run("host", ["a"], registration=False) == ["FORBIDDEN", limited]
    assert run("admin", ["a", "b", "c"], registration=False, registration_rate="2/hour") == ["done", "done"]
