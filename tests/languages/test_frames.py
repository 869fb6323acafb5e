"""Readers of one match in three languages: each gets their own texts, and nothing else differs."""

from contextlib import ExitStack
from itertools import accumulate, combinations

import jsonpatch
import pytest

from tests.api.documents import follow, unaliased
from tests.harness import LONDON, TOKYO, YOKOHAMA, Client, kifu, play_on
from tests.languages.test_choice import greeted

LANGUAGES = ("fr", "en", "it")
MOVES = 4
TEXTS = ("text", "label", "prompt", "name", "title", "description", "reason", "endText", "origin", "cardNames")


def differences(one, other, path=()):
    """The paths of the leaves that differ. Both must have the same fields and lengths."""
    if isinstance(one, dict):
        assert list(one) == list(other), path
        return {found for name in one for found in differences(one[name], other[name], (*path, name))}
    if isinstance(one, list):
        pairs = zip(one, other, strict=True)
        return {found for pair in pairs for found in differences(*pair, path)}
    return set() if one == other else {path}


def is_a_text(path):
    """Whether the field holds words for people."""
    fixed = "data" in path or path[-2:] in (("player", "name"), ("actor", "name"))
    return not fixed and path[-1] in TEXTS


def views(stack, node, id, language, presence):
    """A function for each transport, which gives the next match that it is sent."""
    socket = stack.enter_context(greeted(node, lang=language))
    assert socket.message() == {"type": "connection_ack"}
    follow(socket, "match", id=id, presence=presence)

    def stream(**more):
        opening = node.anonymous.stream(f"/v1/matches/{id}/watch", lang=language, presence=presence, **more)
        return (message["data"] for message in stack.enter_context(opening) if "data" in message)

    whole, patched = stream(), accumulate(stream(patch=True), jsonpatch.apply_patch)
    return {"socket": lambda: unaliased(socket.next()), "stream": whole.__next__, "patches": patched.__next__}


def at_version(take, version):
    while (match := take())["version"] < version:
        pass
    return match


def check_frames(first, second, game):
    id, players = first.match(game)
    with ExitStack() as stack:
        # The nodes are asked in opposite orders, so a view that was built for whoever came first would differ.
        readers = [
            (language, transport, take)
            for node, order in ((first, LANGUAGES), (second, LANGUAGES[::-1]))
            for presence in (False, True)
            for language in order
            for transport, take in views(stack, node, id, language, presence).items()
        ]
        seen = {}
        for move in range(MOVES):
            version = play_on(id, players, 1, seed=move)["version"]
            for language, transport, take in readers:
                view = at_version(take, version)["view"]
                assert seen.setdefault((version, transport, language), view) == view

        # The newest version is shared among its readers. An older one is built anew for each.
        play_on(id, players, 1)
        for (version, transport, language), view in seen.items():
            if transport != "socket":
                assert first.anonymous.match(id, at=version, lang=language)["view"] == view
            for other in set(LANGUAGES) - {language}:
                differing = differences(view, seen[version, transport, other])
                assert differing and all(map(is_a_text, differing)), differing


@pytest.mark.parametrize("game", [YOKOHAMA, pytest.param(TOKYO, marks=pytest.mark.long)])
def test_a_shared_frame_never_crosses_languages(sqlite_server, game):
    check_frames(sqlite_server, sqlite_server, game)


@pytest.mark.long
def test_nor_does_it_on_two_nodes(nodes):
    check_frames(*nodes, YOKOHAMA)


def test_each_subscriber_to_events_reads_their_own_language(sqlite_server):
    id, players = sqlite_server.match()
    with ExitStack() as stack:
        sockets = {each: stack.enter_context(greeted(sqlite_server, f"?lang={each}")) for each in LANGUAGES}
        path = f"/v1/matches/{id}/stream"
        streams = {each: stack.enter_context(sqlite_server.anonymous.stream(path, lang=each)) for each in LANGUAGES}
        for socket in sockets.values():
            socket.message()
            socket.subscribe("subscription ($id: ID!) { matchEvents(id: $id) { text } }", id=id)
        play_on(id, players, MOVES)

        logs = []
        for language in LANGUAGES:
            events = sqlite_server.anonymous.get(f"/v1/matches/{id}/events", lang=language)["events"]
            data = (message["data"] for message in streams[language] if "data" in message)
            assert [next(data) for _ in events] == events
            logs.append([sockets[language].next()["text"] for _ in events])
            assert logs[-1] == [event["text"] for event in events]
    assert all(one != other for one, other in combinations(logs, 2))


@pytest.mark.long
@pytest.mark.parametrize(("game", "options"), [(YOKOHAMA, {"maxRounds": 3}), (TOKYO, {}), (LONDON, {})])
def test_only_texts_differ_through_a_whole_match(sqlite_server, game, options):
    id, players = sqlite_server.match(game, options=options)

    def differing(path, **parameters):
        english, *others = (players[0].get(path, lang=each, **parameters) for each in ("en", "fr", "it"))
        return set().union(*(differences(english, other) for other in others))

    found, match, seed = set(), {"status": "ACTIVE"}, 0
    while match["status"] == "ACTIVE":
        found |= differing(f"/v1/matches/{id}")
        match = play_on(id, players, 3, seed := seed + 1)
    found |= differing(f"/v1/matches/{id}")
    for after in range(0, match["version"], 100):
        found |= differing(f"/v1/matches/{id}/events", after=after)

    assert {("you", "legalMoves", "label"), ("events", "text")} <= found
    assert {path for path in found if not is_a_text(path)} == set()
    assert differing(f"/v1/matches/{id}/record") == set()


class Foreigner(Client):
    """A player whose every command asks for one language."""

    def __init__(self, server, language):
        player = server.player()
        super().__init__(server, player.token, player.id)
        self.language = language

    def post(self, path, /, key=None, **body):
        return super().post(f"{path}?lang={self.language}", key, **body)


@pytest.mark.long
@pytest.mark.parametrize(("game", "options"), [(YOKOHAMA, {"maxRounds": 3}), (TOKYO, {})])
def test_a_match_played_in_other_languages_stores_none_of_them(sqlite_server, tmp_path, game, options):
    """Verification decides every move again in English, and compares the events."""
    players = [Foreigner(sqlite_server, "fr"), Foreigner(sqlite_server, "it")]
    id = players[0].post("/v1/matches", game=game, seats=2, options=options)["id"]
    players[1].post(f"/v1/matches/{id}/join")
    play_on(id, players)
    record = tmp_path / "record.json"
    record.write_bytes(players[0].send("GET", f"/v1/matches/{id}/record?lang=fr").content)
    verified = kifu("verify", record)
    assert verified.returncode == 0, verified.stdout + verified.stderr
