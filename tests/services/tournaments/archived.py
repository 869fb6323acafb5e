"""Downloads a tournament's archive, and verifies it."""

from tests.domain.archive.forger import verdict_of


def download(client, event):
    return client.send("GET", f"{event.path}/archive").content


def sound(data, folder, client):
    """The notes of an archive that passes every check under the server's keys."""
    verdict = verdict_of(data, folder, keys=[key["x"] for key in client.get("/.well-known/jwks.json")["keys"]])
    assert not verdict.skipped
    return "\n".join(verdict.notes)
