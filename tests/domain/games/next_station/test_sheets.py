"""Sheet files: the two that ship, a host's own, and faulty ones."""

import json
from hashlib import sha256
from random import Random

import msgspec
import pytest

from domain.games.next_station import next_station_games, read_sheet
from domain.refusal import Code, Refusal
from tests.domain.games.next_station.table import GAMES, Table, sheet_json


def read(file):
    return read_sheet(json.dumps(file).encode())


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read_sheet(data)
    assert refused.value.code is Code.INVALID_INPUT
    return refused.value.reason


def test_t1_l2_the_shipped_sheets():
    tokyo, london = read(sheet_json("tokyo")), read(sheet_json("london"))
    assert (tokyo.city, len(tokyo.stations), len(tokyo.guides), len(tokyo.districts)) == ("tokyo", 52, 134, 13)
    assert (london.city, len(london.stations), len(london.guides), len(london.districts)) == ("london", 53, 155, 13)
    assert (sum(guide.loop for guide in tokyo.guides), sum(guide.river for guide in london.guides)) == (8, 24)


@pytest.mark.parametrize(("city", "mark"), [("tokyo", "loop"), ("london", "river")])
def test_the_other_guides_are_derived_from_the_marked_ones(city, mark):
    file = sheet_json(city)
    file.pop("riverPath", None)
    assert read({**file, "guides": [guide for guide in file["guides"] if mark in guide]}) == read(file)


def test_london_s_guides_and_river_marks_are_derived_from_the_river_s_path():
    file = sheet_json("london")
    assert read({key: value for key, value in file.items() if key != "guides"}) == read(file)
    assert read({**file, "guides": [{"between": guide["between"]} for guide in file["guides"]]}) == read(file)


def test_a_full_list_of_guides_is_taken_as_it_is():
    file = sheet_json("london")
    assert len(read({**file, "guides": file["guides"][1:]}).guides) == 154


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_is_read_however_it_was_saved(encoding):
    file = {**sheet_json("tokyo"), "name": "Tôkyô"}
    text = json.dumps(file, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_sheet(text.encode(encoding)) == read(file)


def test_case_order_spelling_and_stray_spaces_do_not_matter():
    file = sheet_json("tokyo")
    untidy = {**file, "stations": file["stations"][::-1], "pencils": None, "name": " Tokyo\0\n"}
    untidy["guides"] = [{**guide, "between": guide["between"][::-1]} for guide in file["guides"][::-1]]
    text = json.dumps(untidy)
    for clean, typed in [
        ('"pink"', '"Red"'),
        ('"B3"', '" b3 "'),
        ('"circle"', '"ＣＩＲＣＬＥ"'),
        ('"centre"', '"Center"'),
        ('"north-west"', '"North West"'),
        ('"symbol"', '"Symbol"'),
        ('"districtGrid"', '"district_grid"'),
        ('"x": 0', '"x": "0"'),
        ("true", '"TRUE"'),
    ]:
        assert clean in text
        text = text.replace(clean, typed)
    assert read_sheet(text.encode()) == read(file)


def test_a_host_s_sheet_is_offered_by_its_city_and_a_match_needs_only_its_pinned_bytes():
    file = {**sheet_json("tokyo"), "id": "Club Night"}
    file["stations"][1]["symbol"] = "circle"
    tokyo, london = next_station_games([read(file)])
    assert (tokyo.choices("sheet"), london.choices("sheet")) == (("tokyo", "club-night"), ("london",))
    table = Table("tokyo", deal={"pencils": ["purple"], "rounds": [["metro-circle"]]}, game=tokyo, sheet="CLUB-NIGHT")
    assert "B3-B1" in table.moves()

    options, without_the_file = table.state.options, GAMES["tokyo"]
    pinned = tokyo.components(options)
    assert read_sheet(pinned) == read(file)
    table.game, table.state = without_the_file, without_the_file.initial(1, options, pinned)
    table.apply(table.log[:])
    assert "B3-B1" in table.moves()
    with pytest.raises(Refusal, match="not for Next Station London"):
        london.initial(1, options, pinned)


@pytest.mark.parametrize("ids", [["London"], ["mine", "Mine"]])
def test_two_sheets_may_not_share_an_id(ids):
    with pytest.raises(Refusal, match=f"Two sheets have the `id` '{ids[0].lower()}'"):
        next_station_games([read({**sheet_json("tokyo"), "id": each}) for each in ids])


def edited(city, path, value):
    file = part = sheet_json(city)
    *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in way:
        part = part[key]
    part[last] = value
    return json.dumps(file).encode()


@pytest.mark.parametrize(
    ("city", "path", "value", "cause"),
    [
        ("tokyo", "id", None, "missing required field `id`"),
        ("tokyo", "id", "../x", "`id` '../x'"),
        ("tokyo", "city", "london", "`city` is 'london'"),
        ("tokyo", "pencils.0", "orange", "`pencils` must be"),
        ("tokyo", "stations", {"A10": {}}, "Expected `array`, got `JsonObject` - at `stations`"),
        ("tokyo", "districtGrid.0.0", "\ud800", "`districtGrid[0][0]`"),
        ("tokyo", "stations", [], "`stations`"),
        ("tokyo", "stations", [{}] * 201, "<= 200 - at `stations`"),
        ("tokyo", "stations.1", "B1", "Station number 2 must be a JSON object"),
        ("tokyo", "stations.1.id", "A1", "Station 'A1' is listed twice"),
        ("tokyo", "stations.1.x", 2, "Station 'B1' is at x=2, y=0"),
        ("tokyo", "stations.1.x", 10**30, "Station 'B1'"),
        ("tokyo", "stations.1.y", "top", "Station 'B1': Expected `int`, got `str` - at `y`"),
        ("tokyo", "stations.1.symbol", "star", "Station 'B1' has the `symbol` 'star'"),
        ("tokyo", "stations.1.symbol", None, "Station 'B1': Object missing required field `symbol`"),
        ("tokyo", "stations.1.Symbol", "circle", "Station 'B1' gives `symbol` twice"),
        ("tokyo", "stations.1.district", "nowhere", "Station 'B1' has the `district` 'nowhere'"),
        ("tokyo", "stations.1.district", "west", "Station B1 is in 'west', but `districtGrid` has 'north'"),
        ("tokyo", "stations.1.departur", "blue", "Station 'B1' has an unknown field 'departur'"),
        ("tokyo", "stations.1.departure", "blue", "has B1 and I4"),
        ("tokyo", "stations.1.departure", "green", "Station B1 has the `departure` 'green'"),
        ("tokyo", "stations.10.departure", None, "The purple pencil needs one station"),
        ("tokyo", "stations.1.tourist", True, "Station B1: a Tokyo sheet has no `tourist`"),
        ("tokyo", "stations.0.district", "north", "District 'north-west-corner' has no station"),
        ("tokyo", "districts.1.stamp", None, "District 'north': outer and corner districts have a `stamp`"),
        ("tokyo", "districts.1.stamp", -5, "District 'north': `stamp` must be"),
        ("tokyo", "districts.7.kind", "inner", "one district of the `kind` centre"),
        ("tokyo", "districts.7.kind", "main", "District 'centre' has the `kind` 'main'"),
        ("tokyo", "districtGrid.2", [3], "Row 3 of `districtGrid` has 1 cells"),
        ("tokyo", "districtGrid.2.0", 13, "Row 3 of `districtGrid` must hold"),
        ("tokyo", "districtGrid", [[0]], "Station B1 lies outside"),
        ("tokyo", "guides", None, "needs its green loop in `guides`"),
        ("tokyo", "guides.0.between", ["A1"], "Guide 'A1'"),
        ("tokyo", "guides.0.between", ["A1", "C1"], "names 'C1'"),
        ("tokyo", "guides.0.between", ["A1", "A1"], "A1-A1 joins a station to itself"),
        ("tokyo", "guides.0.between", ["A2", "A1"], "Guide A1-A2 is listed twice"),
        ("tokyo", "guides.0.between", ["A1", "D1"], "passes through station B1"),
        ("tokyo", "guides.0.between", ["A1", "B3"], "A1-B3 does not run along"),
        ("tokyo", "guides.0.via", [1, 1], "A1-B1 has a `via`"),
        ("tokyo", "guides.0.river", True, "Guide 'A1-B1': a Tokyo sheet has no `river`"),
        ("tokyo", "guides.26.via", [5], "E2-G3: `via` must be"),
        ("tokyo", "guides.27.loop", False, "station E2 has 1 `loop` guides"),
        ("london", "guides.0.loop", True, "Guide 'A1-B1': a London sheet has no `loop`"),
        ("london", "guides.0.river", True, "A1-B1 is marked `river`"),
        ("london", "guides.26.river", False, "B2-B5 crosses `riverPath`"),
        ("london", "guides", [{"between": ["A1", "B1"]}], "Station C1 has no guide"),
        ("london", "districts.0.stamp", 5, "a London sheet has no `stamp`"),
        ("london", "riverPath.0.0", float("nan"), "`riverPath[0][0]`"),
    ],
)
def test_a_faulty_sheet_is_refused_with_its_station_or_field(city, path, value, cause):
    assert cause in refusal(edited(city, path, value))


@pytest.mark.parametrize(
    ("rings", "cause"), [(["A1 B1 A2", "I9 J9 J10"], "not one ring"), (["A8 B8 A9 B9"], "crosses itself")]
)
def test_t3_the_loop_is_one_plain_ring(rings, cause):
    rings = [ring.split() for ring in rings]
    guides = [{"between": [ring[at - 1], ring[at]], "loop": True} for ring in rings for at in range(len(ring))]
    assert cause in refusal(edited("tokyo", "guides", guides))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not JSON"),
        (b'{"id": "a",\n}', "line 2"),
        (b"\xff\xfe\x00", "not JSON"),
        (b"[]", "must be a JSON object"),
        (b"[" * 100_000, "nests too deeply"),
        (b" " * 600_000, "512 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_sheet_is_refused(data, cause):
    assert cause in refusal(data)


def paths(part, way=""):
    for key, value in part.items() if isinstance(part, dict) else enumerate(part[:30]):
        yield f"{way}{key}"
        if isinstance(value, dict | list):
            yield from paths(value, f"{way}{key}.")


@pytest.mark.parametrize("city", GAMES)
def test_any_one_wrong_value_is_refused_or_leaves_a_sheet_that_can_be_pinned(city):
    random, refused = Random(0), 0
    junk = [None, True, -1, 3, 1.5, 10**40, "", "A1", "\ud800", [], {}, [[]], ["A1", 2], {"a": 1}, [{"a": []}]]
    for path in random.sample(list(paths(sheet_json(city))), 200):
        try:
            sheet = read_sheet(edited(city, path, random.choice(junk)))
        except Refusal as error:
            refused += bool(error.reason.encode())
        else:
            assert read_sheet(msgspec.json.encode(sheet)) == sheet
    assert refused > 150


@pytest.mark.parametrize(
    ("city", "released"),
    [
        ("tokyo", "3b5a5ac92856ecf758090472a53e158d03d107bf75b26c2d1ec2566d459923df"),
        ("london", "870c084b7dbcc88b8290b3eb00ac19b75db65463e7e6d74799008657a00c6fa9"),
    ],
)
def test_the_pinned_bytes_are_those_of_the_release(city, released):
    game = GAMES[city]
    assert sha256(game.components(game.options_type())).hexdigest() == released


@pytest.mark.parametrize("city", GAMES)
def test_every_piece_of_a_view_has_a_key_equal_to_its_id(city):
    view = Table(city, objectives=True).view()
    pieces = [view.sheet, *view.sheet.districts, *view.sheet.stations, *view.objectives]
    assert len(pieces) > 60
    assert [each.key for each in pieces] == [each.id for each in pieces]


@pytest.mark.parametrize("city", GAMES)
def test_the_sheet_of_a_view_can_be_saved_as_a_file(city):
    assert read_sheet(msgspec.json.encode(Table(city).view().sheet)) == read(sheet_json(city))
