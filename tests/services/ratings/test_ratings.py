import pytest
from openskill.models import BradleyTerryFull

from tests.harness import LONDON, TOKYO, kifu, play_on, refusal


class League:
    """Rated matches whose results the admin sets."""

    def __init__(self, server, players):
        self.referee = server.admin
        self.players = [server.player(f"Player {number}") for number in range(players)]

    def start(self, *seats, **body):
        first, *others = (self.players[each] for each in seats)
        id = first.post("/v1/matches", game=TOKYO, seats=len(seats), **body)["id"]
        for player in others:
            player.post(f"/v1/matches/{id}/join")
        return id

    def rule(self, id, ranks):
        standings = [{"seat": seat, "rank": rank} for seat, rank in enumerate(ranks)]
        self.referee.post(f"/v1/matches/{id}/result", standings=standings, reason="Agreed")
        return id

    def ratings(self):
        found = (each.get(f"/v1/players/{each.id}/ratings")["ratings"] for each in self.players)
        return [[(each["mu"], each["sigma"], each["matches"]) for each in own] for own in found]


def expected(players, results):
    model = BradleyTerryFull()
    skills, counts = [model.rating() for _ in range(players)], [0] * players
    for seats, ranks in results:
        for each, (skill,) in zip(seats, model.rate([[skills[each]] for each in seats], ranks=ranks), strict=True):
            skills[each], counts[each] = skill, counts[each] + 1
    return [[(skill.mu, skill.sigma, count)] if count else [] for skill, count in zip(skills, counts, strict=True)]


def test_a_correction_and_a_rebuild_give_what_the_right_results_would_have(server):
    league = League(server, 6)
    results = [((0, 1, 2), [1, 2, 3]), ((3, 4), [1, 2]), ((2, 3), [1, 1]), ((3, 4, 5, 1), [4, 1, 2, 2])]
    ids = [league.rule(league.start(*seats), ranks) for seats, ranks in results]
    assert league.ratings() == expected(6, results)
    results[0] = ((0, 1, 2), [3, 2, 1])
    league.rule(ids[0], results[0][1])
    assert league.ratings() == expected(6, results)
    assert kifu("rebuild", "--database", server.database).returncode == 0
    assert league.ratings() == expected(6, results)


def test_a_reopened_match_leaves_the_ratings(server):
    league = League(server, 3)
    id = league.start(0, 1)
    version = league.players[0].match(id)["version"]
    league.players[0].post(f"/v1/matches/{id}/resign")
    league.rule(league.start(1, 2), [1, 2])
    league.referee.post(f"/v1/matches/{id}/rollback", toVersion=version, reason="A slip of the finger")
    league.players[1].post(f"/v1/matches/{id}/resign")
    assert league.ratings() == expected(3, [((1, 2), [1, 2])])


def test_scripted_forked_and_bot_matches_are_unrated(sqlite_server):
    league = League(sqlite_server, 2)
    aki, bo = league.players
    scripted = league.start(0, 1, deal={"pencils": ["blue", "pink", "purple", "brown"]})
    version = play_on(scripted, league.players, moves=2)["version"]
    league.rule(scripted, [1, 2])
    rated, _ = sqlite_server.match()
    _[0].post(f"/v1/matches/{rated}/resign")
    fork = aki.post(f"/v1/matches/{rated}/fork", at=min(version, _[0].match(rated)["version"] - 3))["id"]
    bo.post(f"/v1/matches/{fork}/join")
    with_bot = aki.post("/v1/matches", game=TOKYO, seats=2, bots=["RANDOM"])["id"]
    for id in (fork, with_bot):
        assert aki.post(f"/v1/matches/{id}/resign")["status"] == "FINISHED"
    assert league.ratings() == [[], []]


def test_the_leaderboard_and_a_players_history(server):
    league = League(server, 2)
    aki, _ = league.players
    ids = [league.rule(league.start(0, 1), ranks) for ranks in ([2, 1], [1, 2], [1, 2])]
    history = [edge["node"] for edge in aki.get(f"/v1/players/{aki.id}/ratings/{TOKYO}")["edges"]]
    [own] = aki.get(f"/v1/players/{aki.id}/ratings")["ratings"]
    assert [(each["matchId"], each["place"]) for each in history] == [(ids[2], 1), (ids[1], 1), (ids[0], 2)]
    assert sum(each["change"] for each in history) == pytest.approx(own["rating"])
    board, page = [], {"pageInfo": {"hasNextPage": True, "endCursor": None}}
    while page["pageInfo"]["hasNextPage"]:
        page = aki.get(f"/v1/games/{TOKYO}/leaderboard", first=7, after=page["pageInfo"]["endCursor"])
        board += [edge["node"] for edge in page["edges"]]
    assert own in board
    assert [each["rating"] for each in board] == sorted((each["rating"] for each in board), reverse=True)
    assert aki.get(f"/v1/players/{aki.id}/ratings/{LONDON}")["edges"] == []
    assert refusal(aki.get, "/v1/players/nobody/ratings").code == "NOT_FOUND"
