"""What must hold of a PostgreSQL store after any fault, checked from outside."""

import tempfile
from pathlib import Path

from tests.api.cli.commands import succeeds
from tests.backends import sql


def stored_version(database, stream):
    [(version,)] = sql(database, "SELECT MAX(originator_version) FROM stored_events WHERE originator_id = %s", stream)
    return version


def every_item(client, path):
    """The items of all pages of a list."""
    items, cursor = [], {}
    while edges := client.get(path, first=200, **cursor)["edges"]:
        items += [edge["node"] for edge in edges]
        cursor = {"after": edges[-1]["cursor"]}
    return items


def check_no_stream_has_a_gap(database):
    gapped = """
        SELECT originator_id, array_agg(originator_version ORDER BY originator_version) FROM stored_events
        GROUP BY originator_id HAVING MAX(originator_version) <> COUNT(*)"""
    assert sql(database, gapped) == []


def check_the_lobby_agrees_with_the_log(node):
    """For a store that has only public matches, and in which nobody is playing."""
    heads = """
        SELECT substr(originator_id, length('match:') + 1), MAX(originator_version) FROM stored_events
        WHERE starts_with(originator_id, 'match:') GROUP BY originator_id"""
    listed = {match["id"]: match["version"] for match in every_item(node.anonymous, "/v1/matches")}
    assert listed == dict(sql(node.database, heads))


def check_the_record_verifies(node, id):
    """For a match that has ended."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder) / "record.json"
        record.write_bytes(node.anonymous.send("GET", f"/v1/matches/{id}/record").content)
        succeeds("verify", record)


def check_sound(*nodes):
    """For the nodes of one store."""
    check_no_stream_has_a_gap(nodes[0].database)
    for node in nodes:
        check_the_lobby_agrees_with_the_log(node)
    succeeds("check", "--database", nodes[0].database)
