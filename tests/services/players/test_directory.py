"""Names that change, and the search for players."""

import pytest

from tests.backends import eventually
from tests.harness import TOKYO, refusal
from tests.services.damage import fill_with_format_1
from tests.services.players.logins import found, unique, with_login


@pytest.fixture
def node(start_node, database):
    return start_node(database)


def names(node, search):
    return [player["name"] for player in found(node, search)]


def test_a_search_finds_the_start_of_any_word_as_people_type_it(node):
    for name in ("Émile Zola-Roux", "山田太郎", "Ирина", "100% O'Neil", "🙂", "Milo"):
        node.player(name)
    with_login(node, "night_owl", name="Aki")
    searches = {
        "Émile Zola-Roux": ["emi", " EMILE  zo", "roux", "ｚｏｌａ"],
        "山田太郎": ["山田", "太郎"],
        "Ирина": ["ири"],
        "100% O'Neil": ["100%", "oneil", "neil"],
        "🙂": ["🙂"],
        "Milo": ["mil"],
        "Aki": ["@Night", "owl", "nightowl"],
    }

    for name, typed in searches.items():
        assert [names(node, each) for each in typed] == [[name]] * len(typed)
    assert names(node, "ole") == [] and found(node, "owl")[0]["handle"] == "night_owl"
    assert [refusal(names, node, each).code for each in ("%", "_", "\x00", " ")] == ["INVALID_INPUT"] * 4


def test_pages_list_each_player_once_with_the_whole_word_first(node):
    ids = [with_login(node, f"anna{n}", name="Ann Annan Anders").id for n in range(2, 7)] + [node.player("An").id]
    listed, after = [], None
    while page := node.anonymous.get("/v1/players", search="an", first=2, after=after)["edges"]:
        listed += [edge["node"]["id"] for edge in page]
        after = page[-1]["cursor"]

    assert sorted(listed) == sorted(ids) and listed[0] == ids[-1]
    assert refusal(found, node, "an", after="x").code == "INVALID_INPUT"


def test_one_whom_an_organiser_entered_is_found_only_once_they_have_come(sqlite_server):
    organiser, name = sqlite_server.player(), unique("Pupil")
    plan = {"name": "School", "game": TOKYO, "format": "SWISS", "rounds": 1, "tableSize": 2}
    id = organiser.post("/v1/tournaments", **plan)["id"]
    (invite,) = organiser.post(f"/v1/tournaments/{id}/invites", names=[name])["invites"]
    assert names(sqlite_server, name) == []

    sqlite_server.anonymous.post("/v1/invites/redeem", code=invite["code"])

    assert names(sqlite_server, name) == names(sqlite_server, invite["player"]["id"].upper()) == [name]


def test_the_players_of_a_released_store_are_found(start_node, tmp_path):
    fill_with_format_1(str(tmp_path / "kifu.db"), tmp_path)

    assert set(names(start_node(), "seat")) == {"Seat 0", "Seat 1"}


def test_a_new_name_shows_in_matches_and_searches_on_every_node(nodes):
    one, other = nodes
    old, new = unique("Old"), unique("New")
    aki = one.player(old)
    id = aki.post("/v1/matches", game=TOKYO, seats=1)["id"]

    def seated(node):
        return node.anonymous.match(id)["seats"][0]["player"]["name"]

    assert seated(other) == old
    assert aki.post("/v1/me/name", name=f" {new} ") == {"id": aki.id, "name": new}
    assert seated(one) == new and names(one, old) == [] and names(one, new) == [new]
    eventually(lambda: seated(other) == new)


def test_a_late_repeat_of_a_rename_or_an_erasure_leaves_a_newer_name(server):
    aki = server.player()
    aki.post("/v1/me/name", key="rename", name="First")
    aki.post(f"/v1/players/{aki.id}/erase", key="erase")
    assert found(server, aki.id)[0]["name"] == "(erased)"
    aki.post("/v1/me/name", name="Second")

    assert aki.post("/v1/me/name", key="rename", name="First")["name"] == "Second"
    assert aki.post(f"/v1/players/{aki.id}/erase", key="erase")["name"] == "Second"
