"""Forged edits, referees, check-ins and withdrawals fail, even when the server's own key has signed them."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.domain.archive.forger import Forgery, fault_of, verdict_of
from tests.harness import TOKYO
from tests.in_process import Node
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    with closing(Node(tmp_path_factory.mktemp("organised") / "kifu.db")) as node:
        event, judge = Event(node, 5, start=False), node.player("Judge")
        event.do("settings", name="Cup", game=TOKYO, format="SWISS", rounds=1, tableSize=2, checkIn=True)
        for player in list(event.players)[:4]:
            event.do("check-in", playerId=player)
        event.do("start")
        event.do("referees", playerIds=[judge.id])
        (_, (absent, _)), (_, (leaver, _)) = event.tables()
        judge.post(f"{event.path}/no-show", playerId=absent.id)
        event.do("withdraw", playerId=leaver.id)
        data = node.anonymous.send("GET", f"{event.path}/archive").content
        return SimpleNamespace(key=node.services.signer.key, data=data, judge=judge.id)


def edit_the_commitment(f):
    f.logged("TournamentEdited")["data"]["terms"]["commitment"] = "0" * 64


def edit_after_the_start(f):
    f.log.insert(f.log.index(f.logged("TablesOpened")), f.logged("TournamentEdited"))


def edit_in_impossible_terms(f):
    f.logged("TournamentEdited")["data"]["terms"]["tableSize"] = 9


def leave_out_one_who_checked_in(f):
    f.logged("TournamentStarted")["data"]["notCheckedIn"].append(f.logged("PlayerCheckedIn")["data"]["player"])


def name_a_player_as_referee(f):
    f.logged("TournamentRefereesNamed")["data"]["players"].append(f.standings[0]["player"])


def hide_a_referee(f):
    f.log.remove(f.logged("TournamentRefereesNamed"))
    f.logged("NoShowMarked")["data"]["by"] = "admin"


def let_a_player_mark_a_no_show(f):
    f.logged("NoShowMarked")["data"]["by"] = f.standings[0]["player"]


def let_a_stranger_withdraw_a_player(f):
    f.logged("PlayerWithdrew")["data"]["by"] = "f" * 20


def bar_a_player_during_a_round(f):
    f.logged("PlayerWithdrew")["data"] = {"player": f.logged("PlayerWithdrew")["data"]["player"], "barred": True}


FORGERIES = {
    edit_the_commitment: "`terms.commitment`",
    edit_after_the_start: "its settings are fixed",
    edit_in_impossible_terms: "(TournamentEdited) cannot happen",
    leave_out_one_who_checked_in: "`notCheckedIn`",
    name_a_player_as_referee: "cannot referee it",
    hide_a_referee: "referees",
    let_a_player_mark_a_no_show: "(NoShowMarked) cannot happen",
    let_a_stranger_withdraw_a_player: "Only the organiser",
    bar_a_player_during_a_round: "(PlayerWithdrew) cannot happen",
}


def test_the_honest_archive_is_sound_and_says_who_acted(honest, tmp_path):
    unchanged = Forgery(honest.data)

    notes = "\n".join(verdict_of(unchanged.signed(honest.key), tmp_path).notes)

    assert f"was marked as a no-show by {honest.judge}" in notes and "was withdrawn by" in notes
    assert unchanged.manifest["formatVersion"] == 2


@pytest.mark.parametrize("forge", FORGERIES)
def test_a_forgery_is_named(honest, tmp_path, forge):
    forged = Forgery(honest.data)
    forge(forged)
    assert FORGERIES[forge] in fault_of(forged.signed(honest.key), tmp_path)
