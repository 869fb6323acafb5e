import asyncio
import base64
import sqlite3
import sys
from contextlib import closing

import pytest

from domain.refusal import Refusal
from domain.sign_up.choices import Choices
from services.tournaments.sign_up_workbooks import Workbooks
from tests.domain.sign_up.workbooks import ods, ods_row, xlsx
from tests.harness import refusal
from tests.services.tournaments.event import Event

TICKETS = "Nom;Prénom;Statut\nRoux;Zoë;Validé\nOrr;Max;Annulé\nBlanc;;Validé\n"


def encoded(file):
    return base64.b64encode(file).decode()


def rows(preview):
    return [(row["name"], row["outcome"], *(each["key"] for each in row["warnings"])) for row in preview["rows"]]


def entered(reply):
    return [each["player"]["name"] for each in reply["invites"]]


def stored(server):
    with closing(sqlite3.connect(server.database)) as store:
        return store.execute("SELECT (SELECT COUNT(*) FROM stored_events), (SELECT COUNT(*) FROM names)").fetchone()


def test_a_preview_stores_nothing_and_the_same_choices_enter_what_it_showed(sqlite_server):
    event, sent = Event(sqlite_server, 0, start=False), {"csvBase64": encoded(TICKETS.encode("cp1252"))}
    before = stored(sqlite_server)
    preview = event.do("invites/preview", **sent)
    assert (preview["columns"], preview["encoding"], preview["unsure"]) == (["Prénom", "Nom"], "cp1252", True)
    assert preview["allColumns"][0] == {"number": 1, "heading": "Nom", "samples": ["Roux", "Orr", "Blanc"]}
    assert rows(preview) == [
        ("Zoë Roux", "NEW"),
        ("Max Orr", "LEFT_OUT", "roster-cancelled"),
        ("Blanc", "LEFT_OUT", "roster-half-name"),
    ]
    assert refusal(event.do, "invites", **sent).detail == preview["rows"][2]["warnings"][0]["text"]
    assert stored(sqlite_server) == before

    sent |= {"columns": preview["columns"], "keep": [3], "corrections": [{"line": 4, "name": "Hugo Blanc"}]}
    preview = event.do("invites/preview", **sent)
    assert not preview["unsure"]
    assert entered(event.do("invites", key="once", **sent)) == ["Zoë Roux", "Max Orr", "Hugo Blanc"]
    assert [row["name"] for row in preview["rows"]] == entered(event.do("invites", key="once", **sent))


def test_a_preview_says_who_is_already_in_and_whether_there_is_room(sqlite_server):
    event = Event(sqlite_server, 1, start=False, maxPlayers=6, manualRounds=True)
    event.enter(sqlite_server.player("José Ruiz"))
    _, tom = event.do("invites", names=["Ida Holm", "Tom"])["invites"]
    event.do("withdraw", playerId=tom["player"]["id"])
    preview = event.do("invites/preview", pasted="ida holm\nTom\nJose Ruiz\nHolm, Ida\nBo Li\nLi Bo")
    assert rows(preview) == [
        ("ida holm", "ALREADY_INVITED", "roster-already-invited"),
        ("Tom", "COMES_BACK", "roster-comes-back"),
        ("Jose Ruiz", "NEW", "roster-namesake"),
        ("Holm, Ida", "NEW", "roster-namesake"),
        ("Bo Li", "NEW"),
        ("Li Bo", "NEW", "roster-similar-name"),
    ]
    assert preview["cannotEnter"] == "The tournament has room for 3 more, not 5. It takes 6 players."
    event.do("start")
    assert rows(event.do("invites/preview", pasted="Tom")) == [("Tom", "ALREADY_INVITED", "roster-stays-out")]
    assert rows(event.do("invites/preview", names=["Tom"])) == [("Tom", "COMES_BACK", "roster-comes-back")]


def test_an_email_column_among_the_names_stays_private(sqlite_server):
    event = Event(sqlite_server, 0, start=False)
    assert entered(event.do("invites", names=["Name\tEmail", "Ida Holm\tida@example.org"])) == ["Ida Holm"]
    assert "email address" in refusal(event.do, "invites", names=["tom@example.org"]).detail


@pytest.mark.long
def test_workbooks_are_entered_and_a_greedy_one_harms_nothing(sqlite_server):
    event = Event(sqlite_server, 0, start=False)
    two = encoded(xlsx(Saturday=[["Name"], ["Ida"]], Sunday=[["Name"], ["Tom"]]))
    preview = event.do("invites/preview", csvBase64=two)
    assert (preview["sheets"], preview["questions"][0]["topic"]) == (["Saturday", "Sunday"], "SHEET")
    assert entered(event.do("invites", csvBase64=two, sheet="Sunday")) == ["Tom"]
    billion = ods(ods_row(["Ida"], down=1_000_000, across=1000))
    assert refusal(event.do, "invites/preview", csvBase64=encoded(billion)).code == "TOO_LARGE"
    if sys.platform == "linux":
        # Few enough cells, but 40 GB of text: the parser runs out of memory, and its process dies.
        greedy = ods(ods_row(["x" * 100_000], down=1000, across=400))
        assert "workbook" in refusal(event.do, "invites", csvBase64=encoded(greedy)).detail
    assert entered(event.do("invites", csvBase64=encoded(ods(ods_row(["Name"]), ods_row(["Bo"]))))) == ["Bo"]


@pytest.mark.long
def test_a_workbook_that_takes_too_long_is_given_up():
    slow = xlsx(List="<row/>" * 4_000_000)
    with closing(Workbooks(seconds=0.05)) as workbooks, pytest.raises(Refusal, match="holds too much"):
        asyncio.run(workbooks.read(slow, Choices(), "owner"))
