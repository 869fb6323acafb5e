"""Plays any kifu game at random, by REST and server-sent events: python bot.py [--sign-in] GAME_ID, MATCH_ID or LINK"""

import json
import os
import random
import sys
import time

import httpx
from sign_in import token_for

http = httpx.Client(base_url=os.environ.get("KIFU_SERVER", "http://127.0.0.1:8000"), timeout=45)


def checked(reply, *harmless):
    if reply.status_code == 429 or reply.is_server_error:
        reply.raise_for_status()  # Worth another try.
    if reply.is_error and json.loads(reply.read())["code"] not in harmless:
        sys.exit(reply.json()["detail"])
    return reply


def sit_down(target, invite=None):
    """Start a match of this game against the server's bots, or take a seat in this match."""
    for game in checked(http.get("/v1/games")).json():
        if game["id"] == target:
            seats = min(max(2, game["minSeats"]), game["maxSeats"])
            terms = {"game": target, "seats": seats, "bots": ["RANDOM"] * (seats - 1)}
            return checked(http.post("/v1/matches", json=terms)).json()["id"]
    if not checked(http.get(f"/v1/matches/{target}", params={"inviteCode": invite})).json()["you"]:
        checked(http.post(f"/v1/matches/{target}/join", json={"inviteCode": invite}))
    return target


def play(id):
    """The stream begins with the match as it is now, so a new connection misses nothing."""
    with http.stream("GET", f"/v1/matches/{id}/watch") as stream:
        for line in checked(stream).iter_lines():
            match = json.loads(line[5:]) if line.startswith("data:") else {}
            if match.get("status") in ("FINISHED", "ABORTED"):
                return match
            if (you := match.get("you")) and you["legalMoves"]:
                # With its decision, a move that comes late or twice is refused.
                move = {"move": random.choice(you["legalMoves"])["notation"], "decision": you["decision"]}
                checked(http.post(f"/v1/matches/{id}/moves", json=move), "STALE_DECISION", "NOT_YOUR_TURN")
    return None


target = sys.argv[-1] if sys.argv[1:] and sys.argv[1:-1] in ([], ["--sign-in"]) else sys.exit(__doc__)
http.headers["Authorization"] = f"Bearer {token_for(http, ask_a_person=len(sys.argv) == 3)}"
id, end = sit_down(*target.strip().split("/")[-1].split("?invite=")), None
print("Playing", id, flush=True)
while not end:
    try:
        end = play(id)
    except httpx.HTTPError as error:
        print("Reconnecting:", error, file=sys.stderr)
        time.sleep(0.5)
print(end["status"], *(seat["score"] for seat in end["seats"]))
