"""What a player reads outside a game, and what must stay in English whoever asks."""

import ast
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from tests.harness import ROOT, TOKYO, at_once, refusal
from tests.services.tournaments.event import Event

SHARED_WORK = ("store", "work", "projections", "webhooks", "notices", "maintenance")


def test_signing_in_and_chatting(sqlite_server):
    wrong = refusal(sqlite_server.anonymous.post, "/v1/sessions?lang=fr", handle="nobody", password="not a password")
    assert (wrong.detail, wrong.problem["key"]) == ("Le pseudo ou le mot de passe est erroné.", "wrong-sign-in")

    id, (aki, _) = sqlite_server.match()
    empty = refusal(aki.post, f"/v1/matches/{id}/chat?lang=it", text=" ")
    assert (empty.detail, empty.problem["key"]) == ("Un messaggio deve contenere del testo.", "text-empty")


def test_a_rate_is_one_count_and_each_caller_reads_their_own_language(start_server):
    server = start_server(rate_limit="on", request_rate="2/hour")
    for language in ("fr", "it"):
        server.anonymous.get("/v1/time", lang=language)
    assert [refusal(server.anonymous.get, "/v1/time", lang=each).detail for each in ("fr", "it", "en")] == [
        "Limite atteinte pour les requêtes\u00a0: 2 par heure.",
        "Hai raggiunto il limite di richieste: 2 all’ora.",
        "Too many requests: the limit is 2 per 1 hour.",
    ]


def test_a_refusal_from_guarded_code_is_translated(sqlite_server):
    plan = {"name": "Cup", "game": TOKYO, "format": "KNOCKOUT", "tableSize": 2, "lateJoins": True}
    refused = refusal(sqlite_server.player().post, "/v1/tournaments?lang=it", **plan)
    assert refused.detail == "Un torneo a eliminazione diretta non accetta iscrizioni tardive."


def test_a_refusal_from_a_thread_is_translated(sqlite_server):
    """A tournament of more than 200 is decided in a thread, and any list of names is read in one."""
    event = Event(sqlite_server, players=1, start=False)
    event.do("bots", bot="RANDOM", count=201)
    (aki,) = event.players.values()
    assert refusal(aki.post, f"{event.path}/join?lang=fr").detail == "Vous participez déjà à ce tournoi."

    twice = refusal(event.do, "invites?lang=it", names=["Aki", "aki"])
    assert twice.detail.startswith("'aki' compare due volte: posizione 1 e posizione 2.")


@pytest.mark.parametrize("bots", [0, pytest.param(202, marks=pytest.mark.long)])
def test_readers_of_one_tournament_each_get_their_own_language(sqlite_server, bots):
    event = Event(sqlite_server, start=False, manualRounds=True)
    if bots:
        event.do("bots", bot="RANDOM", count=bots)
    event.do("start")
    event.do("rounds", number=1)
    absent, cheat, *_ = event.players
    event.do("no-show?lang=fr", playerId=absent)
    event.do("disqualify?lang=fr", playerId=cheat, reason="No-show.")
    event.do("abort?lang=fr", reason="The hall is closing.")

    def reasons(language):
        read = sqlite_server.anonymous.get(event.path, lang=language)
        why = {each["player"]["id"]: each["reason"] for each in read["standings"]}
        return why[absent], why[cheat], read["abortReason"]

    typed = ("No-show.", "The hall is closing.")
    expected = [("Absence.", *typed), ("No-show.", *typed), ("Assenza.", *typed)]
    assert at_once([partial(reasons, each) for each in ("fr", "en", "it") * 2]) == expected * 2
    for sheet in ("standings.csv", "pairings.csv"):
        english, french = (event.host.send("GET", f"{event.path}/{sheet}?lang={each}").text for each in ("en", "fr"))
        assert french == english


def test_only_the_servers_own_reason_for_aborting_a_tournament_is_translated(sqlite_server):
    reason = "Too few players had entered by the scheduled start."
    typed = Event(sqlite_server, players=0, start=False)
    assert typed.do("abort?lang=fr", reason=reason)["abortReason"] == reason

    soon = datetime.now(UTC) + timedelta(seconds=3)
    deserted = Event(sqlite_server, players=0, start=False, startsAt=soon.isoformat())
    with deserted.host.stream(f"{deserted.path}/watch", lang="fr") as messages:
        read = (each["data"] for each in messages if "data" in each)
        aborted = next(each for each in read if each["status"] == "ABORTED")
    assert aborted["abortReason"].startswith("Trop peu de joueurs")


def test_a_name_that_the_server_gave_is_the_same_wherever_one_reader_meets_it(sqlite_server):
    """A GraphQL client's cache holds one name for each player's id."""
    event = Event(sqlite_server, players=1, start=False)
    (aki,) = event.players.values()
    event.do("bots", bot="RANDOM", count=1)
    event.do("start")
    ((match, _),) = event.tables()
    aki.post(f"/v1/matches/{match}/chat", text="Hello")
    aki.post(f"/v1/players/{aki.id}/erase")

    for language, bot, erased in (("fr", "Bot aléatoire 1", "(nom effacé)"), ("en", "Random bot 1", "(erased)")):
        read = partial(aki.get, lang=language)
        assert {each["player"]["name"] for each in read(event.path)["standings"]} == {bot, erased}
        assert {each["player"]["name"] for each in read(f"/v1/matches/{match}")["seats"]} == {bot, erased}
        assert read(f"/v1/matches/{match}/chat")["edges"][0]["node"]["player"]["name"] == erased
        for path in ("/v1/me", f"/v1/players/{aki.id}", f"/v1/players/{aki.id}/profile"):
            assert read(path)["name"] == erased

    event.rule(match, 1, 2)
    for path in (f"/v1/matches/{match}/record", f"{event.path}/standings.csv", "/v1/me/export"):
        french = aki.send("GET", path, params={"lang": "fr"}).text
        assert "effacé" not in french and "aléatoire" not in french


def test_a_forfeit_tells_of_the_time_once_and_a_result_parts_names_from_scores(sqlite_server):
    id, (aki,) = sqlite_server.match(seats=1, clock={"kind": "PER_MOVE", "seconds": 1, "onTimeout": "FORFEIT"})
    with aki.stream(f"/v1/matches/{id}/stream") as messages:
        end = next(each["data"] for each in messages if each.get("data", {}).get("type") == "MatchFinished")

    said = {each["type"]: each["text"] for each in aki.events(id)}
    assert (said["SeatTimedOut"], said["SeatResigned"]) == ("Seat 0 is out of time.", "Seat 0 forfeits.")
    score = end["payload"]["result"]["standings"][0]["score"]
    assert end["text"] == f"The match ends: 1. Seat 0 with {score} points."


def test_each_game_lists_its_languages_and_describes_its_options_in_them(sqlite_server):
    english, italian = (sqlite_server.anonymous.get("/v1/games", lang=each) for each in ("en", "it"))
    asked = sqlite_server.anonymous.graphql("{ games { languages } }")["data"]["games"]
    assert [each["languages"] for each in english + asked] == [["en", "fr", "it"]] * 6

    options = [[option for game in games for option in game["options"]] for games in (english, italian)]
    for one, other in zip(*options, strict=True):
        assert {name for name in one if one[name] != other[name]} == {"description"}


def test_work_that_is_stored_or_shared_translates_nothing():
    """Its texts and refusals reach callers in any language, or outlive the request."""
    paths = [path for folder in SHARED_WORK for path in (ROOT / "services" / folder).rglob("*.py")]
    paths += [ROOT / "services/hub.py", ROOT / "domain/tournament/fold.py", ROOT / "domain/tournament/sheets.py"]
    called = {
        (path.name, getattr(node.func, "id", None))
        for path in paths
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call)
    }
    assert ("batcher.py", "Refusal") in called
    assert {each for each in called if each[1] in ("_", "ngettext", "pgettext")} == set()
