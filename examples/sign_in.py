"""Gets a bot its token. Run by itself, it signs in by the device flow and prints the token, for KIFU_TOKEN."""

import os
import sys
import time

import httpx

CLIENT_ID = "Python bot"
DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"


def token_for(http, ask_a_person):
    """That of the person who answers, or else KIFU_TOKEN, or else a new player's."""
    if ask_a_person:
        return by_device_flow(http)
    if token := os.environ.get("KIFU_TOKEN"):
        return token
    made = http.post("/v1/players", json={"name": "Python bot"}).json()
    return made.get("token") or sys.exit(made["detail"])


def by_device_flow(http):
    """Show a code, and wait until a player has typed it in a browser and allowed the bot to play as them."""
    started = http.post("/oauth/device", data={"client_id": CLIENT_ID, "scope": "play"}).json()
    if "error" in started:
        sys.exit(started["error_description"])
    print(f"Open {started['verification_uri']} and enter {started['user_code']}", file=sys.stderr, flush=True)
    form = {"grant_type": DEVICE_GRANT, "device_code": started["device_code"], "client_id": CLIENT_ID}
    interval = started["interval"]
    while True:
        time.sleep(interval)
        answer = poll(http, form)
        if "access_token" in answer:
            return answer["access_token"]
        if answer["error"] == "slow_down":
            interval += 5
        elif answer["error"] != "authorization_pending":
            sys.exit(answer["error_description"])


def poll(http, form):
    """A server that is busy or away counts as one that says to slow down."""
    try:
        reply = http.post("/oauth/token", data=form)
    except httpx.TransportError:
        return {"error": "slow_down"}
    return {"error": "slow_down"} if reply.status_code == 429 or reply.is_server_error else reply.json()


if __name__ == "__main__":
    print(by_device_flow(httpx.Client(base_url=os.environ.get("KIFU_SERVER", "http://127.0.0.1:8000"))))
