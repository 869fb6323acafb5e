"""French and Italian change the words of a game, and nothing else."""

import json
import re
from functools import reduce
from itertools import product
from random import Random

import msgspec
import pytest

from domain.game import ALL_SEEING, SPECTATOR, Viewer
from domain.games.next_station import drawing, next_station_games, read_sheet, state
from domain.games.next_station.pieces import CARDS, OBJECTIVES
from domain.language import ENGLISH, speaking
from domain.refusal import Refusal
from tests.domain.games.next_station.table import GAMES, Table, green, payloads, purple, sheet_json, solo
from tests.domain.games.next_station.test_random_play import POWERS, near_miss
from tests.harness import LONDON, Refused

WORDED_FIELDS = {"label", "text", "name", "description", "prompt", "cardNames", "origin", "reason"}
IDS = re.compile("|".join([*CARDS, *OBJECTIVES["tokyo"], *OBJECTIVES["london"], "double-draw", "double-station"]))
UNTRANSLATED = re.compile(r"Blue Orange|\+[a-z-]+|\bpass\b|\{seat:\d\}")
ENGLISH_WORDS = re.compile(
    r"\b(the|and|or|to|with|is|draws?|line|card|power|circle|square|pentagon|switch|blue|brown|green|pink|purple)\b",
    re.IGNORECASE,
)
SAME_AS_ENGLISH = {"Tokyo", "Joker"}


def refusal_of(table, seat, move):
    try:
        table.game.decide(table.state, seat, move, table.chance)
    except Refusal as refusal:
        return {"key": refusal.key, "rule": refusal.rule, "reason": refusal.reason}
    return None


def all_that_is_read(city, seats, powers, language):
    """A whole seeded game. It is also decided and folded in the language, as a preview or a refusal would be."""
    with speaking(language):
        table, random = Table(city, seats, seed=seats, objectives=True, powers=powers), Random(0)
        game, read = table.game, []
        while table.to_act:
            seat = random.choice(table.to_act)
            moves = game.legal_moves(table.state, seat)
            move = random.choice(moves).notation
            previewed = reduce(game.evolve, game.preview(table.state, seat, move), table.state)
            view = game.view(previewed, Viewer(seat))
            read += [moves, msgspec.structs.replace(view, sheet=None)]
            read += [refusal_of(table, seat, near_miss(table, seat, random)) for _ in range(3)]
            if seats == 3 and view.round == 2 and not table.state.resigned:
                table.resign(seat)
            else:
                table.answer(seat, move)
        shown = [game.view_event(event, viewer) for event in table.log for viewer in (SPECTATOR, ALL_SEEING)]
        read += [table.view(), *({"text": each.text} for each in shown)]
        data = [table.log, table.result, [each.data for each in shown], list(payloads(game, table.log, ALL_SEEING))]
        texts = [game.score_line_name(line.name) for line in table.result.standings[0].breakdown]
    return without_words(json.loads(msgspec.json.encode(read)), texts), msgspec.json.encode(data), texts


def without_words(value, texts):
    """The value without its texts for people, which are added to `texts`."""
    if isinstance(value, list):
        return [without_words(each, texts) for each in value]
    if not isinstance(value, dict):
        return value
    for name in sorted(WORDED_FIELDS.intersection(value)):
        texts += value[name] if isinstance(value[name], list) else [value[name]]
    return {name: without_words(each, texts) for name, each in value.items() if name not in WORDED_FIELDS}


@pytest.mark.parametrize(("city", "powers"), list(product(GAMES, POWERS)))
def test_a_game_differs_only_in_its_words_and_none_is_an_id_or_left_in_english(city, powers):
    seats = 3 if powers == "NONE" else 1
    *facts, english = all_that_is_read(city, seats, powers, ENGLISH)
    assert len(set(english)) > 100
    assert [text for text in set(english) if not text or IDS.search(UNTRANSLATED.sub("", text))] == []

    for language in ("fr", "it"):
        *same_facts, texts = all_that_is_read(city, seats, powers, language)
        assert same_facts == facts
        for text, source in set(zip(texts, english, strict=True)):
            words = UNTRANSLATED.sub("", text)
            assert text != source or text in SAME_AS_ENGLISH
            assert words and not IDS.search(words) and not ENGLISH_WORDS.search(words) and "{" not in words, text


def words_of(table):
    view, moves = table.view(0), table.game.legal_moves(table.state, 0)
    return (
        view.sheet.name,
        view.turn.prompt,
        view.seats[0].breakdown[0].name,
        view.pencil_powers[0].name,
        moves[1].label,
    )


def test_no_cache_keeps_the_language_of_its_first_reader():
    for cache in (drawing._move, state._score_line, state._turn):
        cache.cache_clear()
    with speaking("fr"):
        table = solo("london", "blue", "metro-circle", power="double-draw")
        french = words_of(table)
    english = words_of(table)
    with speaking("it"):
        italian = words_of(table)

    assert french == (
        "Londres",
        "Tracez un tunnel vers un cercle, ou passez.",
        "Ligne bleue",
        "Double tracé",
        "Tracer un tunnel de F8 à D8",
    )
    assert english == ("London", "Draw a tunnel to a circle, or pass.", "Blue line", "Double draw", "Draw F8 to D8")
    assert italian == (
        "Londra",
        "Traccia una galleria verso un cerchio, oppure passa.",
        "Linea blu",
        "Doppia galleria",
        "Traccia una galleria da F8 a D8",
    )


@pytest.mark.parametrize("language", [ENGLISH, "fr"])
def test_a_part_that_has_not_changed_stays_the_same_object(language):
    table = Table("tokyo", 2, {"rounds": [["metro-joker"]]}, objectives=True, powers="PENCILS")
    with speaking(language):
        before, moves = table.view(0), table.game.legal_moves(table.state, 1)
        sealed = table.play(table.moves(0)[1]).view(1)
        assert table.game.legal_moves(table.state, 1) is moves
        drawn = table.play("pass").view()

    for part in ("sheet", "turn", "seats", "objectives", "pencil_powers"):
        assert getattr(sealed, part) is getattr(before, part)
    assert drawn.seats[1] is before.seats[1] and drawn.seats[0] != before.seats[0]


def test_a_host_s_sheet_keeps_its_own_words_and_an_unknown_pencil_its_name():
    sheet = read_sheet(json.dumps({**sheet_json("london"), "id": "club"}).encode())
    game = next_station_games([sheet])[1]
    with speaking("it"):
        assert Table("london", game=game, sheet="club").view().sheet.name == "London"
        assert game.score_line_name("Teal line") == "Linea «Teal»"


def test_the_strong_bot_plays_the_same_in_every_language():
    table, chosen = Table("london", objectives=True, powers="PENCILS"), {ENGLISH: [], "fr": []}
    for seed in range(8):
        for language, moves in chosen.items():
            with speaking(language):
                question = table.view(0), 0, table.game.legal_moves(table.state, 0)
            moves.append(table.game.strong_move(*question, Random(seed)))
        table.play(moves[-1])
    assert chosen["fr"] == chosen[ENGLISH] != ["pass"] * 8


@pytest.mark.parametrize(
    ("table", "move", "key"),
    [
        (lambda: green("metro-square"), "nonsense", "unreadable-answer"),
        (lambda: green("metro-square"), "D3-D2 +wings", "unreadable-answer"),
        (lambda: green("metro-square"), "D3-D2 +joker +switch", "several-powers"),
        (lambda: green("metro-square"), "D3-Z9", "no-such-station"),
        (lambda: green("metro-square"), "D3-J10", "no-guide"),
        (lambda: green("metro-circle"), "D3-D2", "wrong-symbol"),
        (lambda: green("metro-square"), "B1-C1", "wrong-start-station"),
        (lambda: green("metro-square"), "D3-D2 +joker", "no-powers"),
        (lambda: green("metro-square", power="joker"), "D3-D2 +double-draw", "other-power-on-offer"),
        (lambda: green("metro-square", power="double-draw"), "D3-D2 +double-draw", "power-needs-two-tunnels"),
        (lambda: green("metro-joker", power="double-draw"), "D3-D2 D2-E1 +double-draw", "symbols-differ"),
        (lambda: purple("metro-joker").pass_game(), "pass", "nothing-to-answer"),
    ],
)
def test_a_refusal_has_one_key_and_three_wordings(table, move, key):
    refusals = []
    for language in (ENGLISH, "fr", "it"):
        with speaking(language):
            refusals.append(refusal_of(table(), 0, move))
    assert {each["key"] for each in refusals} == {key}
    assert len({each["reason"] for each in refusals}) == 3


def test_a_server_speaks_french_and_says_a_resignation_and_the_result_once(sqlite_server):
    deal = {"pencils": ["green"], "rounds": [["street-switch", "metro-circle"]]}
    id, (player, rival) = sqlite_server.match(LONDON, deal=deal)
    turn = player.match(id, lang="fr")["view"]["turn"]
    assert turn["cardNames"] == ["Carte rue (aiguillage)", "Carte métro (cercle)"]
    assert player.match(id)["view"]["turn"]["cardNames"] == ["Street card (switch)", "Metro card (circle)"]

    with pytest.raises(Refused, match="D2 est un carré, alors que la carte montre un cercle"):
        player.post(f"/v1/matches/{id}/moves?lang=fr", move="D3-D2")

    rival.post(f"/v1/matches/{id}/resign")
    texts = [event["text"] for event in player.events(id)]
    assert "Round 1, turn 1: street card (switch) and metro card (circle)." in texts
    assert sum("resigns" in text for text in texts) == 1
    assert sum("Seat 0" in text for text in texts[-4:]) == 1
