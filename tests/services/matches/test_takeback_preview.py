"""What a takeback would cancel, told before it is asked for."""

from tests.harness import TOKYO, YOKOHAMA, refusal

TURN = ["enter laboratory", "end turn"]


def test_by_default_it_goes_back_to_the_start_of_the_callers_turn(sqlite_server):
    id, (aki, ben) = sqlite_server.match(YOKOHAMA, takebacks=True, deal={"firstPlayer": 0, "layout": ["laboratory"]})
    path = f"/v1/matches/{id}/takeback"
    assert refusal(aki.get, f"{path}/preview").code == "UNDO_NOT_ALLOWED"
    for player in (ben, aki):
        start = player.play(id, player.legal(id)[0])
    before_last = aki.play(id, TURN[0])["version"]
    aki.play(id, TURN[1])
    reply = ben.legal(id)[0]
    version = ben.play(id, reply)["version"]

    whole, last = aki.get(f"{path}/preview"), aki.get(f"{path}/preview", toVersion=before_last)

    assert (whole["toVersion"], whole["lastMoveVersion"]) == (start["version"], before_last)
    assert [(each["seat"], each["move"]) for each in whole["moves"]] == [(0, TURN[0]), (0, TURN[1]), (1, reply)]
    assert (whole["count"], last["count"], whole["acrossReveal"]) == (3, 2, False)
    assert aki.match(id)["version"] == version

    aki.post(path, toVersion=whole["toVersion"])
    assert ben.get(f"{path}/preview")["moves"] == whole["moves"]
    assert refusal(ben.get, f"{path}/preview", toVersion=before_last).code == "UNDO_NOT_ALLOWED"
    ben.post(f"{path}/answer", accept=True)
    assert aki.match(id)["view"] == start["view"]


def test_it_tells_of_a_reveal_and_hides_a_rivals_sealed_move(sqlite_server):
    id, (aki, ben) = sqlite_server.match(TOKYO, takebacks=True)
    path = f"/v1/matches/{id}/takeback/preview"
    aki.play(id, "pass")
    assert aki.get(path)["acrossReveal"] is False
    ben.play(id, "pass")
    ben.play(id, "pass")

    preview = aki.get(path)

    assert preview["acrossReveal"] is True
    assert [each["seat"] for each in preview["moves"]] == [0, 1, 1]
    assert preview["moves"][-1]["move"] is preview["moves"][-1]["payload"] is None


def test_it_is_refused_without_takebacks_and_for_a_version_with_no_move_after_it(sqlite_server):
    for takebacks, version, code in (
        (False, 1, "UNDO_NOT_ALLOWED"),
        (True, 10**6, "INVALID_INPUT"),
        (True, -1, "INVALID_INPUT"),
    ):
        id, (aki, _) = sqlite_server.match(TOKYO, takebacks=takebacks)
        aki.play(id, "pass")
        assert refusal(aki.get, f"/v1/matches/{id}/takeback/preview", toVersion=version).code == code
