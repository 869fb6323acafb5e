"""Past versions, the log, the admin's feed, previews and forks, through the server."""

from concurrent.futures import ThreadPoolExecutor

from tests.api.apis import all_pages, call, denied, each_api, each_game, seats_with_secrets_showing, short
from tests.domain.match.forger import verdict_of
from tests.harness import LONDON, TOKYO, YOKOHAMA, play_on


@each_game
def test_any_version_reads_as_each_viewer_saw_it_then(sqlite_server, game):
    id, players = sqlite_server.match(game)
    viewers, seen = [*players, sqlite_server.anonymous], []
    for number in range(6):
        if number == 1:
            players[0].post(f"/v1/matches/{id}/undo")
        else:
            play_on(id, players, 1)
        seen += [(viewer, viewer.match(id)) for viewer in viewers]

    assert all(viewer.match(id, at=then["version"]) == then for viewer, then in seen)
    players[1].post(f"/v1/matches/{id}/resign")
    for viewer, then in seen:
        assert viewer.match(id, at=then["version"]) == then
        if then["you"]:
            assert sqlite_server.anonymous.match(id, at=then["version"], seat=then["you"]["seat"]) == then


@each_api
@each_game
def test_secrets_open_to_everyone_only_at_the_end(sqlite_server, api, game):
    id, (aki, ben) = sqlite_server.match(game)
    anyone, move = sqlite_server.anonymous, aki.legal(id)[0]
    version = aki.play(id, move)["version"]

    def showing(client, **arguments):
        return seats_with_secrets_showing(call(api, client, "match", id, at=version, **arguments)["view"])

    def sentence(client):
        lines, _ = all_pages(api, client, "log", id, first=3)
        assert [line["version"] for line in lines] == list(range(1, len(lines) + 1))
        assert lines[version - 1]["actor"]["id"] == aki.id and lines[version - 1]["at"].endswith("Z")
        return lines[version - 1]["text"]

    assert (showing(aki), showing(ben), showing(anyone)) == ([0], [], [])
    assert sentence(ben) == sentence(anyone) != sentence(aki)
    for asked in ({"seat": 0}, {"secrets": True}):
        assert denied(api, ben, "match", id, at=version, **asked).startswith("FORBIDDEN")
    for operation, arguments in {"record": {}, "forkMatch": {"at": version}}.items():
        assert denied(api, ben, operation, id, **arguments).startswith("FORBIDDEN")
    for at in (0, version + 1):
        assert denied(api, ben, "match", id, at=at).startswith("INVALID_INPUT")

    ben.post(f"/v1/matches/{id}/resign")

    assert (showing(anyone, secrets=True), showing(anyone, seat=0), showing(anyone, seat=1)) == ([0], [0], [])
    assert sentence(anyone) == sentence(aki)
    assert call(api, anyone, "events", id)["events"][version - 1]["move"] == move


def test_a_private_match_stays_private_after_its_end(sqlite_server):
    id, (aki, _) = sqlite_server.match(TOKYO, private=True)
    code, outsider = aki.post(f"/v1/matches/{id}/resign")["inviteCode"], sqlite_server.player()

    for operation, arguments in {"events": {}, "log": {}, "looks": {}, "record": {}, "forkMatch": {"at": 1}}.items():
        assert denied("rest", outsider, operation, id, **arguments).startswith("NOT_FOUND")
        reply = call("rest", outsider, operation, id, inviteCode=code, **arguments)
    assert reply["private"] and reply["inviteCode"] != code


def test_the_admins_feed_resumes_and_hides_the_secrets_of_live_matches(start_server):
    server = start_server()
    aki, ben = server.player(), server.player()
    cursor = None
    for api, game in [("rest", TOKYO), ("graphql", TOKYO), ("rest", YOKOHAMA), ("graphql", YOKOHAMA)]:
        assert denied(api, aki, "feed", first=1).startswith("FORBIDDEN")
        id = aki.post("/v1/matches", game=game, seats=2, entropy="my lucky words")["id"]
        ben.post(f"/v1/matches/{id}/join")
        move = aki.legal(id)[0]
        version = aki.play(id, move, key=id)["version"]
        start = cursor

        live, cursor = all_pages(api, server.admin, "feed", after=start, first=3)

        ours = [item["event"] for item in live if item["stream"] == f"match:{id}"]
        assert [event["version"] for event in ours] == list(range(1, version + 1))
        assert [event["data"] for event in ours] == [event["data"] for event in server.anonymous.events(id)]
        ended = ben.post(f"/v1/matches/{id}/resign")
        record = aki.get(f"/v1/matches/{id}/record")
        secrets = [ended["seed"], "my lucky words", move.split()[-1]]
        never = [aki.token, *(event["salt"] for event in record["events"])]
        assert not any(secret in str(live) for secret in secrets + never)
        rest, cursor = all_pages(api, server.admin, "feed", after=cursor)
        assert [item["version"] for item in rest] == list(range(version + 1, ended["version"] + 1))
        afterwards = str(all_pages(api, server.admin, "feed", after=start)[0])
        assert all(secret in afterwards for secret in secrets)

    id, players = server.match(LONDON, 1)
    with ThreadPoolExecutor(1) as thread:
        playing, tailed = thread.submit(play_on, id, players), []
        while not tailed or tailed[-1]["type"] != "MatchFinished":
            items, cursor = all_pages("rest", server.admin, "feed", after=cursor)
            tailed += [item for item in items if item["stream"] == f"match:{id}"]
    assert [item["version"] for item in tailed] == list(range(1, playing.result()["version"] + 1))


@each_api
@each_game
def test_a_preview_stores_nothing_and_never_depends_on_a_rivals_sealed_move(sqlite_server, api, game):
    id, (aki, ben) = sqlite_server.match(game)
    move, previews = aki.legal(id)[0], []
    for sealed in ben.legal(id)[:3]:
        version = ben.play(id, sealed)["version"]
        previews.append(call(api, aki, "preview", id, move=f" {move.swapcase()} "))
        assert aki.match(id)["version"] == version
        assert denied(api, ben, "preview", id, move=sealed).startswith("NOT_YOUR_TURN")
        ben.post(f"/v1/matches/{id}/undo")

    assert len(previews) > 1 and all(preview == previews[0] for preview in previews)
    assert previews[0]["move"] == move and 1 not in seats_with_secrets_showing(previews[0]["view"])
    assert denied(api, aki, "preview", id, move="fly").startswith("ILLEGAL_MOVE")
    assert denied(api, sqlite_server.admin, "preview", id, move=move).startswith("FORBIDDEN")


def test_a_preview_gives_the_score_of_the_move_and_no_new_card(sqlite_server):
    id, (aki,) = sqlite_server.match(LONDON, 1)
    before = aki.match(id)
    for _ in range(12):
        move = before["you"]["legalMoves"][0]["notation"]
        preview, after = aki.post(f"/v1/matches/{id}/preview", move=move), aki.play(id, move)
        assert preview["view"]["cardsRevealed"] == before["view"]["cardsRevealed"]
        if after["view"]["round"] == before["view"]["round"]:
            assert preview["score"] == after["seats"][0]["score"]
        before = after
    assert before["seats"][0]["score"] > 0


@each_api
@each_game
def test_a_fork_goes_on_from_any_version_unrated_and_verifies(sqlite_server, api, game):
    id, players = sqlite_server.match(game, options=short(game))
    then, anyone = play_on(id, players, 7), sqlite_server.anonymous
    play_on(id, players, 3)
    ended = players[1].post(f"/v1/matches/{id}/resign")
    cho, dai = sqlite_server.player(), sqlite_server.player()
    assert denied(api, cho, "forkMatch", id, at=ended["version"] + 1).startswith("INVALID_INPUT")

    for at, status in {1: "ACTIVE", ended["version"]: "FINISHED", then["version"]: "ACTIVE"}.items():
        fork = call(api, cho, "forkMatch", id, at=at)
        assert (fork["forkedFrom"], fork["rated"]) == ({"matchId": id, "version": at}, False)
        assert dai.post(f"/v1/matches/{fork['id']}/join")["status"] == status

    assert cho.match(fork["id"])["view"] == players[0].match(id, at=then["version"])["view"]
    assert anyone.match(id)["version"] == ended["version"]
    play_on(fork["id"], [cho, dai], 3)
    assert dai.post(f"/v1/matches/{fork['id']}/resign")["seed"] != ended["seed"]
    verdict = verdict_of(call(api, anyone, "record", fork["id"]))
    assert not verdict.skipped and f"come from match {id}" in verdict.notes[0]


def test_forks_meet_fresh_cards(sqlite_server):
    id, (aki,) = sqlite_server.match(LONDON, 1)
    start = aki.match(id)
    aki.post(f"/v1/matches/{id}/resign")
    seconds = set()
    for _ in range(12):
        fork = aki.post(f"/v1/matches/{id}/fork", at=start["version"])
        assert fork["view"] == start["view"]
        seconds.add(tuple(aki.play(fork["id"], "pass")["view"]["cardsRevealed"]))

    assert len(seconds) > 1
