"""Every text is translated, and nothing else varies with the language."""

import json
import re
from random import Random

import msgspec
import pytest

from domain.game import ALL_SEEING, SPECTATOR, Viewer
from domain.games.yokohama.components import parse, published
from domain.games.yokohama.names import technology_name
from domain.games.yokohama.tile_names import tile_name
from domain.language import ENGLISH, speaking
from domain.refusal import Refusal
from tests.domain.games.yokohama.random_play import play_random
from tests.domain.games.yokohama.recorded import RECORDED, recorded
from tests.domain.games.yokohama.table import GAME, Match, Table, orders
from tests.domain.games.yokohama.test_wording import laboratory
from tests.harness import YOKOHAMA, refusal

LANGUAGES = (ENGLISH, "fr", "it")
TEXT_FIELDS = ("label", "prompt", "name", "description", "text", "refused")
SAME_AS_ENGLISH = {"fr": {"Port", "Canal", "Exposition"}, "it": {"Tram", "Yen"}}
ENGLISH_WORDS = re.compile(
    r"\b(the|and|or|of|to|from|at|for|with|you|your|is|pays?|gains?|takes?|order|copper|silk|tea|fish|imports?|power"
    r"|President|Church|Customs|Bank|Mill|Ground|Agency|Laboratory|Center|Dock|Chinatown)\b(?!-Bas)",
    re.IGNORECASE,
)
AN_ID = re.compile(r"\b[a-z]+(-[a-z]+)*-\d|silk-mill|[a-z]_[a-z]")


def split(value, texts):
    """The JSON without its texts for people, which go into the list."""
    if isinstance(value, list):
        return [split(each, texts) for each in value]
    if not isinstance(value, dict):
        return value
    texts += [(name, value[name]) for name in TEXT_FIELDS if name in value]
    return {name: split(each, texts) for name, each in value.items() if name not in TEXT_FIELDS}


def refused(state, seat, move):
    try:
        return {"listed": GAME.canonical(state, seat, move)}
    except Refusal as no:
        return {"refused": no.reason, "code": no.code, "rule": no.rule, "key": no.key}


def all_that_is_read(match, index, tries):
    """What a client can read just after an event. Now and then the strong bot's choice is among it."""
    state, event = match.state, match.log[index]
    shown, payload = GAME.view_event(event, SPECTATOR), GAME.payload(event, reversed(match.log[:index]))
    # As strings, no part of these two is taken for a text, so all of them must stay the same.
    read = {"text": shown.text, "data": repr(shown.data), "payload": repr(payload)}
    for seat in GAME.to_act(state)[:1]:
        moves, view = GAME.legal_moves(state, seat), GAME.view(state, Viewer(seat))
        read |= {"moves": moves, "tries": [refused(state, seat, move) for move in tries]}
        if index % 10 == 0:
            read |= {"bot": GAME.strong_move(view, seat, moves, Random(index))}
        read |= {"view": view if index % 20 == 0 else view.turn}
    if result := GAME.result(state):
        read["lines"] = [{"name": GAME.score_line_name(line.name)} for line in result.standings[0].breakdown]
    return json.loads(msgspec.json.encode(read))


def check_every_language(match):
    """The languages take turns at each event, so a cache that ignored them would hand one another's text."""
    random, seen = Random(0), ["fly away"]
    match.state = match.initial
    for index, event in enumerate(match.log):
        match.state = GAME.evolve(match.state, event)
        tries, texts, rest = random.choices(seen, k=2), {}, {}
        for language in random.sample(LANGUAGES, 3):
            with speaking(language):
                rest[language] = split(all_that_is_read(match, index, tries), texts.setdefault(language, []))
        assert rest[ENGLISH] == rest["fr"] == rest["it"]
        seen += [move["notation"] for move in rest[ENGLISH].get("moves", ())]
        for (field, english), (_, french), (_, italian) in zip(*map(texts.get, LANGUAGES), strict=True):
            assert english and french != italian
            for language, text in (("fr", french), ("it", italian)):
                assert text != english or text in SAME_AS_ENGLISH[language]
                # A refusal quotes notation, which is English.
                assert field == "refused" or not ENGLISH_WORDS.search(text), text
            assert field == "refused" or not AN_ID.search(english + french + italian), english


def replayed(game):
    return Match(game["seats"], game["variant"], game["seed"]).play(*game["moves"])


def test_only_texts_vary_along_a_game_and_none_stays_english():
    check_every_language(replayed(recorded(2, "RULEBOOK")))


@pytest.mark.long
@pytest.mark.parametrize("number", range(6))
def test_so_it_is_in_more_games(number):
    check_every_language(replayed(RECORDED[number]))
    check_every_language(play_random(number)[0])


@pytest.mark.parametrize("language", ["fr", "it"])
def test_a_game_played_in_another_language_stores_the_same_events(language):
    game = recorded(4, "STANDARD")
    with speaking(language):
        abroad = replayed(game)
    assert msgspec.json.encode(abroad.log) == msgspec.json.encode(replayed(game).log)


@pytest.mark.parametrize("language", ["fr", "it"])
def test_every_tile_and_technology_has_a_translated_name(language):
    data = parse(published())

    def names():
        return [*(tile_name(tile.id).alone for tile in data.tiles), *map(technology_name, data.technologies)]

    with speaking(language):
        translated = names()
    assert len(set(translated)) == len(translated)
    assert set(translated) & set(names()) <= SAME_AS_ENGLISH[language]


def last_sentences(table):
    return [GAME.view_event(event, ALL_SEEING).text for event in table.last]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        (
            ENGLISH,
            "{seat:0} takes the President through Canal and Port to Church, "
            "pays 1 yen to {seat:1} as a toll for meeting their President, "
            "pays 1 yen to the supply to cross the Canal and activates Church at power 2.",
        ),
        (
            "fr",
            "{seat:0} amène son Président à l’Église en passant par le Canal et le Port, "
            "paie un péage de 1 yen à {seat:1} pour avoir croisé son Président, "
            "paie 1 yen à la réserve pour traverser le Canal et active l’Église à puissance 2.",
        ),
        (
            "it",
            "{seat:0} porta il suo Presidente alla Chiesa passando per il Canale e il Porto, "
            "paga un pedaggio di 1 yen a {seat:1} per averne incontrato il Presidente, "
            "paga 1 yen alla riserva per attraversare il Canale e attiva la Chiesa a potenza 2.",
        ),
    ],
)
def test_a_sentence_says_why_each_payment_is_made(language, sentence):
    table = Table().presidents("silk-mill-1", "port").staff("port", "church").play("move church via canal port")
    with speaking(language):
        assert last_sentences(table) == [sentence]


def test_an_achievement_is_named_by_its_condition():
    table = Table(achievements=["a-copper-5"]).give(copper=5, orders=orders(19)).play("claim a-copper-5")
    assert last_sentences(table) == ["{seat:0} claims the achievement “Have 5 copper” and gains 8 points."]


def test_the_game_leaves_the_resignation_and_the_scores_to_the_matchs_own_events():
    assert last_sentences(Table(2).resign(1)) == [
        "{seat:1} takes the President out of play, leaving all other pieces where they are.",
        "The game is over, as one player is left.",
    ]


@pytest.mark.parametrize(("language", "separator"), [("fr", " ou "), ("it", " o ")])
def test_the_moves_that_a_refusal_suggests_can_be_typed(language, separator):
    table = laboratory(yen=4, imports=1)
    with speaking(language):
        hints = table.refusal("take tram-1 with 5 yen").reason.rpartition(": ")[2].removesuffix(".").split(separator)
        assert [GAME.canonical(table.state, 0, hint) for hint in hints] == ["take tram-1", "take tram-1 with 1 import"]


@pytest.mark.parametrize(
    ("move", "key"),
    [
        ("enter canal", "president-on-canal"),
        ("enter port", "rival-president-there"),
        ("enter moon", "unknown-tile"),
        ("end turn", "main-action-is-due"),
        ("build shop 1", "build-not-now"),
        ("dance", "unknown-move"),
        ("x" * 201, "move-too-long"),
    ],
)
def test_a_refusal_names_its_cause_with_a_key(move, key):
    assert Table().presidents(None, "port").refusal(move).key == key


def test_a_server_answers_each_reader_in_their_own_language(sqlite_server):
    id, (player, _) = sqlite_server.match(YOKOHAMA, deal={"layout": ["bank"], "orders": orders(*range(1, 9))})
    for language, tile, label, dealt in (
        ("fr", "Banque", "Garder la commande 07", "Vous avez reçu la commande 07 et la commande 08."),
        ("en", "Bank", "Keep Order 07", "You were dealt Order 07 and Order 08."),
        ("it", "Banca", "Tieni l’ordine 07", "Hai ricevuto l’ordine 07 e l’ordine 08."),
    ):
        match = player.match(id, lang=language)
        assert (match["view"]["tiles"][0]["name"], match["you"]["legalMoves"][0]["label"]) == (tile, label)
        no = refusal(player.send, "POST", f"/v1/matches/{id}/moves?lang={language}", json={"move": "keep order-01"})
        assert no.detail.startswith(dealt) and no.problem["key"] == "order-not-dealt"
