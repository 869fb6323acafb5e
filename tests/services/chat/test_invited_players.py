"""An invited player talks to the table before they answer."""

from tests.services.meeting.calls import act, invite, people


def test_the_host_reads_an_invited_player_but_not_one_who_has_declined(sqlite_server):
    host, guest = people(sqlite_server, 2)
    match = invite(host, guest, seats=3)

    act(guest, match, "chat", text="Give me five minutes")
    act(guest, match, "decline")
    act(guest, match, "chat", text="I will watch")

    read = host.get(f"/v1/matches/{match['id']}/chat")["edges"]
    assert [edge["node"]["text"] for edge in read] == ["Give me five minutes"]
