"""An invite's details, the CSV file of links, and slips."""

import csv
import io

from tests.services.tournaments.event import Event


def invited(server, *names):
    event = Event(server, players=0, start=False)
    return event, event.do("invites", names=list(names))["invites"]


def details(server, code):
    return server.anonymous.post("/v1/invites/details", code=code)


def slips(event, **asked):
    page = event.host.get(f"{event.path}/invites/slips", **asked)
    return [edge["node"] for edge in page["edges"]], page["pageInfo"]


def test_details_follow_an_invite_and_spend_nothing(server):
    event, (ida, tom, eva) = invited(server, "Ida", "Tom", "Eva")
    shown = details(server, f" {server.url}{ida['link']}".upper())
    assert (shown["status"], shown["player"], shown["tournamentName"]) == ("READY", ida["player"], "Club night")
    event.redeem(ida["code"])
    event.do("invites/reissue", playerId=tom["player"]["id"])
    event.do("abort", reason="Rain")
    later = [details(server, each["code"]) for each in (ida, tom, eva)]
    assert [(each["status"], each["player"]) for each in later] == [
        ("USED", ida["player"]),
        ("REPLACED", None),
        ("EXPIRED", eva["player"]),
    ]
    assert slips(event)[0] == []


def test_a_code_that_the_server_did_not_sign_names_nobody(sqlite_server):
    _, (ida, _) = invited(sqlite_server, "Ida", "Tom")
    reply = sqlite_server.http.post("/v1/invites/details", json={"code": ida["code"].replace("-1-", "-2-")})
    assert (reply.status_code, reply.json()["key"]) == (404, "no-such-invite")


def test_the_file_of_links_is_safe_to_open_and_is_not_kept(sqlite_server):
    event, (formula, ida) = invited(sqlite_server, "=1+1", "Ida")
    event.redeem(ida["code"])
    reply = sqlite_server.http.get(f"{event.path}/invites.csv", headers=event.host.headers)
    assert list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig")))) == [
        ["name", "link"],
        ["'=1+1", sqlite_server.url + formula["link"]],
        ["Ida", "used"],
    ]
    assert reply.headers["cache-control"] == "no-store"


def test_slips_page_through_the_unused_invites_of_those_who_are_in(sqlite_server):
    event, (ida, tom, eva, dan, zoe) = invited(sqlite_server, "Ida", "Tom", "Eva", "Dan", "Zoë")
    event.redeem(tom["code"])
    event.do("withdraw", playerId=dan["player"]["id"])
    first, info = slips(event, first=2)
    rest, end = slips(event, first=2, after=info["endCursor"])
    assert (info["hasNextPage"], end["hasNextPage"]) == (True, False)
    links = [sqlite_server.url + each["link"] for each in (ida, eva, zoe)]
    assert [each["qrCode"]["url"] for each in first + rest] == links
    assert slips(event, playerId=zoe["player"]["id"])[0] == rest
    assert slips(event, playerId=tom["player"]["id"])[0] == []
