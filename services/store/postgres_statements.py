"""The statements that both ways to PostgreSQL send: the pool's, and the event loop's own.

None relies on the session, so all work behind a pooler in transaction mode. Migration 2 defines `kifu_append`.
"""

from collections.abc import Sequence

import msgspec
from eventsourcing.persistence import StoredEvent

from services.store.database import STORE_FORMAT, Predecessors

WRITE_SETTINGS = f"""SET LOCAL transaction_isolation = 'read committed';
SET LOCAL lock_timeout = '10s';
SET LOCAL kifu.format = {STORE_FORMAT};
SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off';
"""
"""Begins every write, whatever the host's defaults are. Statements that are sent together are one transaction."""

APPEND = WRITE_SETTINGS + "SELECT kifu_append(%s) AS stored"

TIPS = """SELECT stream, originator_version, encode(sha256(COALESCE(state, '')), 'hex') AS digest
FROM json_array_elements_text(%s::json) AS asked(stream), LATERAL (
    SELECT originator_version, state FROM stored_events WHERE originator_id = stream
    ORDER BY originator_version DESC LIMIT 1
) AS tip"""

NOT_STORED = "a stream is being appended to, or an event does not follow the one that it was written for"


def append_argument(events: Sequence[StoredEvent], predecessors: Predecessors) -> bytes:
    """The JSON that `kifu_append` takes. An event's bytes are in base64."""
    return msgspec.json.encode(
        {
            "events": [(each.originator_id, each.originator_version, each.topic, each.state) for each in events],
            "predecessors": [(stream, tip.version, tip.digest) for stream, tip in predecessors],
        }
    )
