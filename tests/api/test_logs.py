import json
import logging

from api.logs import JsonFormatter
from tests.harness import ADMIN_TOKEN, TOKYO, refusal


def test_each_request_is_a_json_line_with_its_id_and_no_secret(strict, visitor):
    node = strict[0]
    aki = visitor(node, registered=True)
    match = aki.post("/v1/matches", game=TOKYO, seats=1, private=True, entropy="my own entropy")
    path, move = f"/v1/matches/{match['id']}", match["you"]["legalMoves"][0]["notation"]
    ticket = aki.post("/v1/tickets")["ticket"]

    named = aki.send("POST", f"{path}/moves", {"X-Request-Id": "from-the-proxy.1"}, json={"move": move})
    unnamed = aki.send("GET", path, {"X-Request-Id": 'x", "level": "error'}, params={"inviteCode": match["inviteCode"]})
    with visitor(node).stream(f"{path}/stream", ticket=ticket) as messages:
        next(messages)
    refusal(node.admin.post, f"{path}/moves", move=move)
    seed = aki.post(f"{path}/resign")["seed"]

    lines = {line["requestId"]: line for line in map(json.loads, node.log().splitlines())}
    wanted = {"level": "info", "method": "POST", "route": "/v1/matches/{matchId}/moves", "status": 200}
    assert named.headers["X-Request-Id"] == "from-the-proxy.1" and wanted.items() <= lines["from-the-proxy.1"].items()
    assert unnamed.headers["X-Request-Id"].isalnum() and lines[unnamed.headers["X-Request-Id"]]["status"] == 200
    for secret in (aki.token, ADMIN_TOKEN, ticket, seed, match["inviteCode"], move, "my own entropy"):
        assert secret not in node.log()


def test_an_error_is_logged_without_its_message():
    try:
        raise KeyError("a sealed move")
    except KeyError as error:
        said = f"Task exception was never retrieved\nfuture: <Task exception={error!r}>"
        record = logging.makeLogRecord({"msg": said, "levelname": "ERROR", "exc_info": (KeyError, error, None)})

    line = JsonFormatter().format(record)

    assert "sealed" not in line and json.loads(line)["error"] == "KeyError" and __file__ in json.loads(line)["trace"][0]
