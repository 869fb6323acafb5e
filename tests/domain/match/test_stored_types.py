"""What is stored depends on no API type and on no wording."""

import json
import os
import shutil
import subprocess
import sys
from hashlib import sha256

import pytest
from msgspec import inspect

from domain import keys
from domain.games.next_station import keys as next_station_keys
from domain.games.yokohama import keys as yokohama_keys
from domain.games.yokohama import wording as yokohama_wording
from domain.games.yokohama.components import parse, published
from domain.games.yokohama.terms import technology_of, title
from domain.match import referee, seating
from domain.match.events import topics
from domain.match.fold import as_of
from domain.match.terms import ClockKind, ClockRule
from domain.shape import Form, Shape
from domain.tournament.events import TOPICS
from tests.domain.games.yokohama.test_event_tables import structs
from tests.domain.match.embedding import EmbeddingSticks, Scored
from tests.domain.match.forger import changed, fault_of, rechained
from tests.domain.match.table import GAMES, REFEREE, TOKYO, Table
from tests.harness import ROOT
from tests.services.authoring.sticks import Sticks


def api_types_in(event_types):
    reached = {kind.cls for event in inspect.multi_type_info(list(event_types)) for kind in structs(event)}
    return {kind.__name__ for kind in reached if issubclass(kind, Shape | Form)}


def test_no_stored_event_reaches_a_shape_or_a_form():
    assert api_types_in([Scored]) == {"Result", "Standing", "ScoreLine"}
    assert not api_types_in(TOPICS.values())
    for game in GAMES.values():
        assert not api_types_in(topics(game).values())


def test_the_released_keys_never_change():
    """To reword something, edit a wording.py. A new key goes at the end of its file, past these counts."""
    released = []
    for module, count in ((keys, 9), (yokohama_keys, 17), (next_station_keys, 6)):
        released.append([value for name, value in vars(module).items() if name.isupper()][:count])

    assert (
        sha256(json.dumps(released).encode()).hexdigest()
        == "936447bad1ccf74bdcdd96b5ed5a64a606425085aa2a3fa1977b5897dc1dae33"
    )


def test_every_tile_and_technology_is_worded_from_its_key():
    data = parse(published())
    for card in data.technology_cards:
        key = yokohama_keys.USES_TECHNOLOGY.format(yokohama_keys.spelt(card.rpartition("-")[0]))
        assert title(technology_of(card)) in yokohama_wording.phrase(key)
    for tile in (face.id for face in data.tiles):
        assert title(tile) in yokohama_wording.phrase(yokohama_keys.LIFTS_FROM_TILE.format(yokohama_keys.spelt(tile)))


def test_a_clock_that_no_client_could_ask_for_is_still_a_forgery():
    table = Table(TOKYO, clock=ClockRule(ClockKind.BANK, 60))
    table.resign(0)

    for field, value in (("seconds", 0), ("incrementSeconds", -1), ("grace", 5)):
        assert fault_of(rechained(changed(table.record(), 0, "data", "terms", "clock", field, to=value)))


NEW_FIELD = '\n    note: Annotated[str | None, doc("New.")] = None'
EDITS = [
    ("game.py", 'doc("The points. A penalty is negative.")]', NEW_FIELD),
    ("game.py", 'doc("Lines that sum to the score.")]', NEW_FIELD),
    ("game.py", 'doc("Every seat, best first.")]', NEW_FIELD),
    ("match/terms.py", "= OnTimeout.DEFAULT_MOVE", NEW_FIELD),
    ("games/yokohama/wording.py", 'N_("ends the turn', " at last"),
    ("games/yokohama/wording.py", '_("is to play in round', " number"),
    ("games/yokohama/wording.py", '"score line", "Church', " board"),
    ("games/yokohama/terms.py", '.replace("Usa", "USA")', ".upper()"),
    ("games/next_station/wording.py", '"Stamps', " earned"),
    ("games/next_station/wording.py", '"Purple line', " drawn"),
    ("wording.py", 'N_("Every player left.', " Goodbye."),
    ("wording.py", '"score line", "referee', "'s change"),
]

CHECK = """
import json, sys
from pathlib import Path
from api.games import load_games
from domain.game import SPECTATOR, Standing
from domain.match.fold import fold
from domain.match.record_file import read_record
from domain.match.sight import OPEN_SIGHT, shown
from domain.match.verify import opened, verify
import msgspec

assert "note" in Standing.__struct_fields__
games, report = load_games(more="tests.domain.match.embedding:EmbeddingSticks"), {}
for file in map(Path, sys.argv[1:]):
    record = read_record(file.read_bytes())
    match = fold(*opened(record, games[record.game]))
    texts = [shown(match, entry, OPEN_SIGHT, str).text for entry in match.entries]
    seen = msgspec.json.encode([texts, match.result]).decode()
    view = msgspec.json.encode(match.game.view(match.play, SPECTATOR)).decode()
    report[file.stem] = {"skipped": verify(record, games, [record.head]).skipped, "seen": seen, "view": view}
print(json.dumps(report))
"""


def records_of_today():
    corrected = Table(TOKYO, clock=ClockRule(ClockKind.BANK, 60)).play_on()
    corrected.do(REFEREE, referee.set_result, [referee.Placing(0, 1, 500), referee.Placing(1, 2)], "A miscount")
    deserted = Table(Sticks())
    deserted.match = as_of(deserted.match, 2)
    deserted.do("p0", seating.leave)
    return {"corrected": corrected, "deserted": deserted, "outside": Table(EmbeddingSticks()).play_on()}


@pytest.fixture(scope="module")
def after_the_edits(tmp_path_factory):
    """What a copy of the source, with new fields and new wording, makes of records from before."""
    folder = tmp_path_factory.mktemp("edited")
    shutil.copytree(ROOT / "domain", folder / "domain", ignore=shutil.ignore_patterns("__pycache__"))
    for name, anchor, addition in EDITS:
        source = (folder / "domain" / name).read_text("utf-8")
        assert source.count(anchor) == 1, (name, anchor)
        (folder / "domain" / name).write_text(source.replace(anchor, anchor + addition), "utf-8")
    files = sorted((ROOT / "tests/formats/format-1").glob("*.json"))
    for name, table in records_of_today().items():
        files.append(folder / f"{name}.json")
        files[-1].write_text(json.dumps(table.record()))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT)))}
    done = subprocess.run([sys.executable, "-c", CHECK, *files], cwd=folder, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("record", "part", "new_wording"),
    [
        ("yokohama", "seen", ["ends the turn at last", "is to play in round number 2", '"Church board"']),
        ("next-station-tokyo", "seen", ["Stamps earned", "line drawn"]),
        ("next-station-tokyo", "view", ["Stamps earned", "line drawn"]),
        ("corrected", "seen", ["referee's change", "Stamps earned"]),
        ("deserted", "seen", ["Every player left. Goodbye."]),
        ("outside", "seen", ['"Win"']),
    ],
)
def test_new_fields_and_new_wording_leave_old_records_sound(after_the_edits, record, part, new_wording):
    assert after_the_edits[record]["skipped"] == []
    assert [words for words in new_wording if words not in after_the_edits[record][part]] == []
