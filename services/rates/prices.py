"""What dear requests count against `--work-rate`. One unit is the work of folding one event."""

from domain.match.state import MatchState

INTROSPECTION = 10_000
PASSWORD = 5000

_SCORED_EVENT = 2
_EXPORTED_EVENT = 10
_REPLAYED_MOVE = 20
_FIELDS_FOR_A_UNIT = 10


def of_past_view(version: int) -> int:
    return version


def of_score_history(match: MatchState) -> int:
    """Each event is folded, and the scores are read after it."""
    return _SCORED_EVENT * match.version


def of_record(match: MatchState) -> int:
    return _EXPORTED_EVENT * match.version


def of_download(events: int) -> int:
    """Each event is folded, and then exported as in a single record."""
    return (1 + _EXPORTED_EVENT) * events


def of_fork(parent: MatchState, version: int) -> int:
    """The parent is folded up to that version. The moves that stand are then played, checked and stored again."""
    return version + _REPLAYED_MOVE * min(version, len(parent.steps))


def of_reply(fields: int) -> int:
    """For a GraphQL reply with this many fields."""
    return fields // _FIELDS_FOR_A_UNIT
