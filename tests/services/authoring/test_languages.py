"""An outside game ships its own translations, and a fault in them harms nothing but those texts."""

import importlib
import json
import re
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from high_tide import HighTide

from kifu.engine import Match, languages, load_record, speaking
from kifu.game import ALL_SEEING, Refusal
from kifu.testing import CheckFailed, check_game
from tests.harness import ROOT, kifu, play_on, refusal
from tests.languages import catalogues
from tests.services.authoring.mistakes import EventHoldsATranslation, StateHoldsATranslation

EXAMPLE = ROOT / "examples" / "high-tide"
DEAL = {"boats": ["dory-2", "ketch-4", "sloop-5"], "tides": [[4, 1]]}


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """The folder of a copy of High Tide, as a package with a new name."""
    package = tmp_path / f"tide_{uuid.uuid4().hex}"
    shutil.copytree(EXAMPLE / "high_tide", package, ignore=shutil.ignore_patterns("__pycache__"))
    for path in package.glob("*.py"):
        path.write_text(path.read_text().replace("high_tide", package.name))
    monkeypatch.syspath_prepend(tmp_path)
    return package


def spoil(package, old, new):
    path = package / "locales" / "fr.po"
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new if isinstance(new, bytes) else new.encode()))


def game_in(package):
    return importlib.import_module(package.name).HighTide()


def test_a_server_gives_its_texts_in_each_language(start_node):
    id, players = start_node(games="high_tide:HighTide").match("high-tide", deal=DEAL)
    aki = players[0]
    labels = [aki.match(id, lang=each)["you"]["legalMoves"][1]["label"] for each in ("en", "fr", "it")]
    assert labels == [
        "Launch the ketch of depth 4 for 8 points",
        "Mettre à l’eau le ketch de tirant d’eau 4 pour 8 points",
        "Vara il ketch di pescaggio 4 per 8 punti",
    ]
    problem = refusal(aki.post, f"/v1/matches/{id}/moves?lang=it", move="launch dory-6").problem
    assert (problem["key"], problem["detail"][:14]) == ("boat-not-in-hand", "Vara una barca")

    play_on(id, players)
    (line,) = aki.match(id, lang="fr")["result"]["standings"][0]["breakdown"]
    assert (line["key"], line["name"]) == ("boats", "Bateaux")


def test_a_game_is_listed_with_its_own_languages(start_node, copy):
    (copy / "locales" / "it.po").unlink()
    games = start_node(games=f"{copy.name}:HighTide").anonymous.get("/v1/games")
    listed = {each["id"]: each["languages"] for each in games}
    assert (listed["high-tide"], listed["yokohama"]) == (["en", "fr"], ["en", "fr", "it"])


def test_the_engine_shows_and_refuses_in_the_chosen_language():
    match = Match(HighTide(), deal=DEAL)
    version = match.version
    assert {"en", "fr", "it"} <= set(languages())
    with speaking("fr"):
        with pytest.raises(Refusal, match="Mettez à l’eau"):
            match.play(0, "launch dory-6")
        match.play(0, "launch dory-2")
        assert [each.text for each in match.log(1, after=version)][:2] == [
            "Seat 0 met à l’eau le doris de tirant d’eau 2 et marque 2 points.",
            "Seat 0 pioche un bateau.",
        ]
    launched, drawn, _ = match.payloads(1, after=version)
    assert (type(launched).__name__, launched.boat, drawn) == ("HighTideBoatLaunchedEvent", "dory-2", None)
    assert match.payloads(0, after=version)[1].boats == match.events(after=version)[1].boats


@pytest.mark.parametrize("game", [EventHoldsATranslation, StateHoldsATranslation])
def test_the_engine_decides_and_folds_in_english(game):
    def played():
        match = Match(game(), seed=1, deal=DEAL)
        match.play(0, "launch dory-2")
        match.resign(0)
        again = (match, match.at(match.version - 1), load_record(match.record(), game()))
        return match.record(), [each.view(ALL_SEEING) for each in again]

    with speaking("fr"):
        french = played()
    assert french == played()
    assert json.loads(french[0])["result"]["standings"][0]["breakdown"][0]["name"] == "Boats"


@pytest.mark.parametrize(
    "wrong", ["{qui} quitte le port.", "Il quitte le port.", "{who} quitte {0}.", "{who:d} part.", "{who} part {"]
)
def test_a_wrong_placeholder_costs_one_text_and_is_named(copy, wrong, caplog):
    spoil(copy, "{who} quitte le port.", wrong)
    match = Match(game_in(copy))
    match.resign(0)
    with speaking("fr"):
        assert {"Seat 0 leaves the harbour.", "Le port ferme."} <= {each.text for each in match.log()}

    named = "fr.po, the translation of '{who} leaves the harbour.' has other placeholders."
    assert named in caplog.text
    with pytest.raises(CheckFailed, match=re.escape(named)):
        check_game(match.game)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('msgstr "Bateaux"', "nonsense"),
        ("défausse", "défausse".encode("latin-1")),
        ("charset=utf-8", "charset=klingon"),
        ("plural=(n == 0", "plural=(n +* 0"),
        ("plural=(n == 0", "plural=(1 / n == 0"),
    ],
)
def test_a_broken_file_costs_one_language_of_one_game(copy, old, new):
    spoil(copy, old, new)
    broken, sound = Match(game_in(copy), deal=DEAL), Match(HighTide(), deal=DEAL)
    with speaking("fr"):
        assert [each.legal_moves(0)[0].label.split()[0] for each in (broken, sound)] == ["Launch", "Mettre"]
    with speaking("it"):
        assert broken.legal_moves(0)[0].label == sound.legal_moves(0)[0].label


def test_the_command_names_a_broken_file(copy):
    spoil(copy, 'msgstr "Bateaux"', "nonsense")
    run = kifu("check-game", f"{copy.name}:HighTide", PYTHONPATH=str(copy.parent))
    assert (run.returncode, run.stderr) == (1, "")
    assert run.stdout.startswith(f"BROKEN languages: {copy / 'locales' / 'fr.po'} cannot be read")


def test_the_documented_commands_add_a_language_and_update_one(tmp_path):
    package = Path(shutil.copytree(EXAMPLE / "high_tide", tmp_path / "high_tide"))
    (package / "more.py").write_text('_("A new text.")\n')
    commands = re.findall(r"^pybabel [^#\n]*", (ROOT / "docs" / "add-a-game.md").read_text(), re.MULTILINE)
    assert [each.split()[1] for each in commands] == ["extract", "init", "update"]
    for program, *arguments in map(str.split, commands):
        subprocess.run([Path(sys.executable).with_name(program), *arguments], cwd=tmp_path, check=True)

    french, german = (catalogues.read(package / "locales" / f"{each}.po") for each in ("fr", "de"))
    assert list(catalogues.faults(german, french)) == ["missing: A new text."]
    assert french["Boats"].string == "Bateaux" and french["{who} throws {faces}."].auto_comments
