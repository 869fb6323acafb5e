"""A finished match as one file. docs/records.md gives the format."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec

from domain.game import Result
from domain.match.chain import link
from domain.match.events import MatchCallsClosed, MatchRefereeCalled, MatchRefereesNamed, MatchStarted, MatchTimeAdded
from domain.match.result_lines import were_corrections_summed
from domain.match.state import MatchState
from domain.policy import FIRST_POLICY
from domain.results import as_result
from domain.shape import Shape, doc

FORMAT = "kifu-record"
FORMAT_VERSION = 5
"""The newest format that this release reads. A record gets the oldest format that can hold its match."""
SIGNED_FORMAT = 4

_SINCE_FORMAT_5 = (MatchTimeAdded, MatchRefereeCalled, MatchCallsClosed, MatchRefereesNamed)


class RecordedEvent(Shape, frozen=True):
    """An event with all that its hash covers."""

    version: Annotated[int, doc("Its place in the match, from 1.")]
    type: Annotated[str, doc("What kind of event it is.")]
    at: Annotated[int, doc("When it happened, in milliseconds since 1970.")]
    actor: Annotated[str | None, doc("The player who caused it. Null for the server and its bots.")]
    step: Annotated[int, doc("The version that began its move or resignation, or 0.")]
    seat: Annotated[int | None, doc("The mover, on the first event of a move.")]
    move: Annotated[str | None, doc("The notation, on the first event of a move.")]
    data: Annotated[dict[str, Any], doc("The event itself.")]
    salt: Annotated[str, doc("16 random bytes in hex.")]
    hash: Annotated[str, doc("The chain's head after it.")]

    def hash_after(self, previous: str) -> str:
        """What its `hash` must be, if the event before it has this one."""
        body = msgspec.structs.asdict(self)
        del body["salt"], body["hash"]
        return link(previous, self.salt, body)


class RecordedMove(Shape, frozen=True):
    """A move that stands."""

    version: Annotated[int, doc("Its first event.")]
    seat: Annotated[int, doc("Who played it.")]
    move: Annotated[str, doc("Its notation.")]


class Record(Shape, frozen=True, omit_defaults=True):
    """A finished match, complete enough to check offline."""

    format: Annotated[str, doc("Always kifu-record.")]
    format_version: Annotated[int, doc("The version of this file format.")]
    id: Annotated[str, doc("The match's id.")]
    game: Annotated[str, doc("The game's id.")]
    rules_version: Annotated[int, doc("The version of the rules at the end.")]
    options: Annotated[dict[str, Any], doc("The game's options, with every default spelt out.")]
    seed: Annotated[str, doc("The revealed seed, in hex.")]
    players: Annotated[tuple[str | None, ...], doc("The id of the player in each seat.")]
    names: Annotated[dict[str, str], doc("Names by player id. No hash covers them, since a name can be erased.")]
    result: Annotated[Result | None, doc("Null for an aborted match.")]
    head: Annotated[str, doc("The hash of the last event.")]
    moves: Annotated[tuple[RecordedMove, ...], doc("The moves that stand, in order.")]
    components: Annotated[dict[str, Any], doc("The sheet, boards and cards that the match pinned.")]
    events: Annotated[tuple[RecordedEvent, ...], doc("Every event, undone ones too.")]
    signature: Annotated[str | None, doc("The server's JWS over the rest of the record. Only with `signed`.")] = None


def _oldest_format(match: MatchState) -> int:
    # A verifier of an older format would take any of these for a forgery.
    terms = match.terms
    events = [entry.event for entry in match.entries]
    if terms.policy > FIRST_POLICY or terms.admins_referees or any(isinstance(e, _SINCE_FORMAT_5) for e in events):
        return 5
    if terms.fair_deal:
        return 4
    if terms.invited or terms.unrated or terms.rematch_of or terms.quick:
        return 3
    has_no_setup = MatchStarted(no_setup=True) in events
    return 2 if terms.cooperative or has_no_setup or were_corrections_summed(events) else 1


def record_of(match: MatchState, events: Sequence[RecordedEvent], names: Mapping[str, str]) -> Record:
    firsts = (match.entries[step.first - 1] for step in match.steps)
    return Record(
        format=FORMAT,
        format_version=_oldest_format(match),
        id=match.terms.id,
        game=match.terms.game,
        rules_version=match.rules_version,
        options=match.terms.options,
        seed=match.secret.seed,
        players=match.players,
        names=dict(names),
        result=as_result(match.stored_result) if match.stored_result else None,
        head=match.head,
        moves=tuple(RecordedMove(e.version, e.seat, e.move) for e in firsts if e.seat is not None and e.move),
        components=msgspec.json.decode(match.components),
        events=tuple(events),
    )
