"""A forged archive fails and names what is wrong, even when the server's own key has signed all of it."""

import copy
import json

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.archive.course import Course
from domain.archive.files import LOG_CODEC, standings_of
from domain.match.verdict import NotChecked, TwoStories
from domain.signature import SigningKey
from tests.domain.archive.forger import Forgery, fault_of, unzipped, verdict_of, zipped
from tests.domain.match.forger import leaves, other

STRANGER = SigningKey(Ed25519PrivateKey.generate())
CLOCK = {"kind": "BANK", "seconds": 60, "incrementSeconds": 0, "onTimeout": "FORFEIT"}
FORGERIES = []


def forgery(named, of="plain"):
    def add(forge):
        FORGERIES.append(pytest.param(forge, of, named, id=forge.__name__))

    return add


def insert(f, before, topic, **data):
    f.log.insert(f.log.index(before), {"type": topic, "data": data})


@forgery("round 2, table 1 was seated, but the archive has no record of it")
def drop_a_table(f):
    del f.tables["r2-t1"]


@forgery("in the log, event 13 (RoundEnded) cannot happen")
def drop_a_table_and_its_result(f):
    del f.tables["r1-t1"]
    f.log.remove(f.logged("TableCounted"))
    insert(f, f.logged("TournamentStarted"), "PlayerEntered", player=f.standings[0]["player"])
    insert(f, f.logged("TournamentStarted"), "PlayerEntered", player=f.standings[0]["player"])


@forgery("(RoundSeated) is not what the events before it give: `seating.tables` has a length of 1, not 2")
def drop_a_table_from_the_seating(f):
    f.logged("RoundSeated")["data"]["seating"]["tables"].pop()


@forgery("(RoundSeated) is not what the events before it give: `seating.tables[0][0]`")
def rig_a_seating(f):
    f.logged("RoundSeated", 1)["data"]["seating"]["tables"][0].reverse()


@forgery("r1-t3.json', which is no table that was seated")
def add_a_table(f):
    f.tables["r1-t3"] = f.tables["r1-t1"]


@forgery("round 1, table 1: its file holds the record of another match")
def swap_two_tables(f):
    f.tables["r1-t1"], f.tables["r1-t2"] = f.tables["r1-t2"], f.tables["r1-t1"]


@forgery("round 1, table 2: its seed does not follow from the tournament's seed")
def deal_a_table_again(f):
    f.retell("r1-t1", "r1-t2")


@forgery("round 1, table 2: its deal is not that of the tables before it", of="duplicate")
def give_a_duplicate_table_its_own_deal(f):
    f.retell("r2-t1", "r1-t2")


@forgery("round 1, table 1: its seed does not follow")
def change_the_entropy(f):
    f.logged("TournamentStarted")["data"]["entropy"] = "Dice: 6 6"


@forgery("the tournament's seed does not match its commitment")
def change_the_seed(f):
    f.log[0]["data"]["seed"] = "0" * 64


@forgery("round 1, table 1: it is not the table that was seated: `seats[0].player`")
def seat_a_stranger(f):
    record = f.tables["r1-t1"]
    f.tables["r1-t1"] = json.loads(json.dumps(record).replace(record["players"][0], "f" * 20))


@forgery("round 1, table 1: it is not the table that was seated: `seats[0].entropy` should be left out", "duplicate")
def slip_in_a_players_entropy(f):
    f.event("r1-t1", "PlayerJoined")["data"]["entropy"] = "chosen"


@forgery("round 2, table 2: it is not the table that was seated: `terms.clock` should be left out")
def add_a_clock(f):
    f.event("r2-t2", "MatchCreated")["data"]["terms"]["clock"] = CLOCK


@forgery("it is not the table that was seated: `terms.referees` has a length of 2")
def add_a_referee(f):
    f.event("r2-t2", "MatchCreated")["data"]["terms"]["referees"].append("f" * 20)


@forgery("it is not the table that was seated: `terms.game`")
def name_another_game(f):
    f.log[0]["data"]["terms"]["game"] = "next-station-london"


@forgery("it is not the table that was seated: `terms.options.")
def name_other_options(f):
    options = f.log[0]["data"]["terms"]["options"]
    options |= {name: not value for name, value in options.items() if isinstance(value, bool)}


@forgery("round 3, table 1: the result that the log counts does not follow from its record: `outcome.ranks[0]`")
def change_a_tables_winner(f):
    record = f.tables["r3-t1"]
    for result in (record["result"], f.event("r3-t1", "MatchResultSet")["data"]["result"]):
        first, second = result["standings"]
        first["seat"], second["seat"] = second["seat"], first["seat"]


@forgery("round 3, table 2: the result that the log counts does not follow from its record: `outcome.scores[0]`")
def change_a_result_that_was_corrected_later(f):
    f.logged("TableCounted", -2)["data"]["outcome"]["scores"][0] += 1


@forgery("round 3, table 2: the log counts a result at event 9, which its record does not have")
def cut_a_correction_from_a_table(f):
    record = f.tables["r3-t2"]
    record["events"].pop()
    record["result"] = record["events"][-1]["data"]["result"]


@forgery("round 3, table 2: its last result, at event 9, is not counted in the log")
def cut_a_correction_from_the_log(f):
    f.log.remove(f.logged("TableCounted", -1))
    course = Course(enumerate((LOG_CODEC.convert(line["type"], line["data"]) for line in f.log), 1))
    names = {each["player"]: each["name"] for each in f.standings}
    f.standings = msgspec.to_builtins(standings_of(course.state, names))


@forgery("the standings do not follow from the results in the log")
def hide_a_disqualification(f):
    f.log.remove(f.logged("PlayerDisqualified"))


@forgery("the standings do not follow from the results in the log: `standings[0].player`")
def swap_the_top_places(f):
    first, second, *_ = f.standings
    first["player"], second["player"] = second["player"], first["player"]


@forgery("different names")
def swap_the_top_names(f):
    first, second, *_ = f.standings
    first["name"], second["name"] = second["name"], first["name"]


@forgery("the standings leave out")
def drop_a_player(f):
    f.standings.pop()


@forgery("(TournamentFinished) cannot happen")
def end_a_round_early(f):
    f.log[f.log.index(f.logged("RoundSeated", 2)) :] = [f.logged("TournamentFinished")]


@forgery("the log stops before the end")
def cut_the_log(f):
    del f.log[f.log.index(f.logged("TournamentFinished")) :]


@forgery("is not allowed: The tournament is finished")
def enter_after_the_end(f):
    f.log.append({"type": "PlayerEntered", "data": {"player": "f" * 20}})


@forgery("that no rollback gave back")
def excuse_with_no_rollback(f):
    insert(f, f.logged("TableCounted"), "ResignationUndone", player=f.tables["r1-t1"]["players"][0], version=3)


@forgery("round 1, table 1: event 8 resigns seat 1, whose player never left the tournament", of="walkover")
def resign_a_seat_with_no_cause(f):
    f.logged("PlayerWithdrew")["data"]["finishesTable"] = True


@forgery("the log is that of another tournament")
def relabel_the_archive(f):
    f.manifest["tournament"] = "f" * 20


@forgery("has the type 'InviteIssued', which no archive holds")
def add_an_unknown_event(f):
    insert(f, f.logged("TournamentStarted"), "InviteIssued", player="f" * 20, serial=1)


@pytest.mark.parametrize("of", ["plain", "duplicate"])
def test_signing_again_changes_nothing_by_itself(made, of, tmp_path):
    data = getattr(made, of)

    again = verdict_of(Forgery(data).signed(made.key), tmp_path, keys=[made.key.id])

    assert again == verdict_of(data, tmp_path, keys=[made.key.id]) and not again.skipped


@pytest.mark.parametrize(("forge", "of", "named"), FORGERIES)
def test_a_forgery_under_the_servers_own_key_fails(made, forge, of, named, tmp_path):
    forged = Forgery(getattr(made, of))
    forge(forged)

    assert named in fault_of(forged.signed(made.key), tmp_path, keys=[made.key.id])


@pytest.mark.long
def test_no_value_after_the_creation_can_change_but_a_reason(made, tmp_path):
    original, passed = Forgery(made.duplicate), []
    for path, value in leaves({"log": original.log[1:], "standings": original.standings}):
        forged = copy.deepcopy(original)
        place = {"log": forged.log[1:], "standings": forged.standings}
        for key in path[:-1]:
            place = place[key]
        place[path[-1]] = value + 1 if isinstance(value, float) else other(value)
        # The forger numbers the lines anew.
        if path[2:] != ("version",):
            try:
                fault_of(forged.signed(made.key), tmp_path)
            except AssertionError:
                passed.append(path[-1])

    assert passed == ["reason"]


def test_a_change_with_no_new_signature_names_the_file(made, tmp_path):
    files = unzipped(made.plain)
    for name in files.keys() - {"manifest.json"}:
        rest = {each: data for each, data in files.items() if each != name}
        assert fault_of(zipped(rest), tmp_path) == f"the archive lacks '{name}'"
        assert f"'{name}' was changed" in fault_of(zipped(rest | {name: files[name] + b" "}), tmp_path)
    assert "'notes.txt' that its manifest does not list" in fault_of(zipped(files | {"notes.txt": b""}), tmp_path)

    manifest = json.loads(files["manifest.json"])

    def fault_with(**fields):
        return fault_of(zipped(files | {"manifest.json": json.dumps(manifest | fields)}), tmp_path)

    assert fault_with(version=1) == "the manifest was changed after it was signed"
    assert fault_with(signature=None) == "the manifest is not signed"
    assert "signature does not hold" in fault_with(signature=Forgery(made.plain).tables["r1-t1"]["signature"])
    with pytest.raises(NotChecked, match="Upgrade kifu"):
        verdict_of(zipped({"manifest.json": json.dumps(manifest | {"formatVersion": 3, "more": 1})}), tmp_path)


def test_it_says_whose_key_signed(made, tmp_path):
    by_a_stranger = Forgery(made.plain).signed(STRANGER)

    verdict = verdict_of(by_a_stranger, tmp_path)

    assert STRANGER.id in verdict.passed[0] and "anyone can make a key" in verdict.notes[0]
    assert f"{STRANGER.id}, which is not one that you gave" in fault_of(by_a_stranger, tmp_path, keys=[made.key.id])
    assert "not signed by the manifest's key" in fault_of(Forgery(made.plain).signed(made.key, STRANGER), tmp_path)


def test_receipts_go_to_their_tables(made, tmp_path):
    forged = Forgery(made.plain)
    record = forged.tables["r2-t1"]

    def receipt(**claims):
        return made.key.sign({"match": record["id"], "version": len(record["events"]), "head": record["head"]} | claims)

    verdict = verdict_of(made.plain, tmp_path, [receipt(), forged.tables["r1-t2"]["head"], receipt(match="f" * 20)])

    protected = [line.partition(":")[0] for line in verdict.passed if "receipt protects" in line]
    assert protected == ["round 1, table 2", "round 2, table 1"]
    assert any("outside this tournament were left aside: 1" in line for line in verdict.notes)
    assert f"no table has the receipt {'a' * 64}" in fault_of(made.plain, tmp_path, [receipt(), "a" * 64])
    assert "which the archive does not have" in fault_of(made.plain, tmp_path, [receipt(match=f"{forged.id}-r1-t3")])
    assert "no receipt is for a table" in fault_of(made.plain, tmp_path, [receipt(match="f" * 20)])

    forged.event("r2-t1", "MatchResultSet")["data"]["reason"] = "Another story"
    with pytest.raises(TwoStories, match="round 2, table 1: PROOF"):
        verdict_of(forged.signed(made.key), tmp_path, [receipt()])


def test_without_the_game_it_is_only_partly_checked(made, tmp_path):
    verdict = verdict_of(made.plain, tmp_path, games={})

    assert len(verdict.skipped) == 2 and verdict.skipped[0].startswith("round 1, table 1 and 5 more: shuffles")
    assert not any("each counted result" in line or "passes all" in line for line in verdict.passed)
