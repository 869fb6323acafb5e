"""Compares what clients were told with what the log holds."""

from collections import defaultdict
from dataclasses import dataclass, field

from bench.soak.ledger import UNDO, Acknowledged
from domain.match.record import RecordedEvent
from services.store.events import StreamEvent
from services.store.match_codec import MATCH_PREFIX, as_recorded
from tests.backends import sql

Log = dict[str, list[RecordedEvent]]
"""Each match's events, by its id."""

_MATCH_EVENTS = """SELECT originator_id, originator_version, topic, state FROM stored_events
WHERE starts_with(originator_id, %s) ORDER BY originator_id, originator_version"""


@dataclass
class Findings:
    missing: list[Acknowledged] = field(default_factory=list)
    wrong_receipts: list[Acknowledged] = field(default_factory=list)
    surplus: list[tuple[str, int]] = field(default_factory=list)
    """The match and version of each move that no acknowledgement accounts for: a second copy, or a refused one."""


def read_log(database: str) -> Log:
    """From the table itself, so that no node's cache can stand in for it."""
    log: Log = defaultdict(list)
    for stream, version, topic, state in sql(database, _MATCH_EVENTS, MATCH_PREFIX):
        log[stream.removeprefix(MATCH_PREFIX)].append(as_recorded(StreamEvent(stream, version, topic, state)))
    return dict(log)


def audit(acknowledged: list[Acknowledged], log: Log) -> Findings:
    """Pair each acknowledgement with an event of its own. Every request must have had its answer by now."""
    findings = Findings()
    hashes = {(id, event.version): event.hash for id, events in log.items() for event in events}
    unclaimed = {
        (id, event.version): (event.actor, event.move or UNDO)
        for id, events in log.items()
        for event in events
        if event.actor and (event.move or event.type == "MovesUndone")
    }
    for each in acknowledged:
        replied_at, _ = each.receipts[0]
        places = ((each.match, version) for version in range(each.after + 1, replied_at + 1))
        place = next((place for place in places if unclaimed.get(place) == (each.player, each.move)), None)
        if place is None:
            findings.missing.append(each)
            continue
        del unclaimed[place]
        if each.move != UNDO and any(hashes.get((each.match, at), "") != receipt for at, receipt in each.receipts):
            findings.wrong_receipts.append(each)
    findings.surplus = list(unclaimed)
    return findings
