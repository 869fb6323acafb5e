"""Checks one stream's stored events: versions, hash chain, decoding and folding."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import pairwise
from typing import Any

from domain.canonical import digest
from domain.match.chain import NO_HASH
from domain.match.events import MatchCreated
from domain.match.fold import blank, fold
from domain.match.state import MatchState
from services.matches.games import Games
from services.matches.referee_queries import LOOK_STREAMS
from services.players.account import ACCOUNT_STREAMS
from services.store import keys
from services.store.codec import follows
from services.store.components import COMPONENTS_PREFIX
from services.store.events import StreamEvent, tip_of
from services.store.match_codec import (
    MATCH_PREFIX,
    as_recorded,
    decode_entries,
    envelope_of,
    event_in,
    matches_its_hash,
)
from services.store.streams import StreamKind
from services.tournaments.store import TOURNAMENT_STREAMS
from services.webhooks.hooks import WEBHOOK_STREAMS

_KINDS: dict[str, StreamKind[Any]] = {
    kind.name: kind for kind in (ACCOUNT_STREAMS, LOOK_STREAMS, TOURNAMENT_STREAMS, WEBHOOK_STREAMS)
}


class Fault(Exception):
    """What is wrong with a stream. It quotes no stored data, which may be secret."""


@contextmanager
def _fault_if_it_raises(what: str) -> Iterator[None]:
    try:
        yield
    except Fault:
        raise
    except Exception as error:
        raise Fault(f"{what} ({type(error).__name__})") from None


def _decoding(event: StreamEvent) -> AbstractContextManager[None]:
    return _fault_if_it_raises(f"version {event.version} cannot be decoded")


class StreamChecker:
    def __init__(self, games: Games, read_stream: Callable[[str], Sequence[StreamEvent]]) -> None:
        """`read_stream` is for the streams that a checked one refers to."""
        self.unknown_games: Counter[str] = Counter()
        """How many matches of each game had only their versions and hashes checked."""
        self._games = games
        self._read_stream = read_stream
        self._components: dict[str, bytes] = {}

    def check(self, stream: str, events: Sequence[StreamEvent]) -> None:
        """Raises Fault for the first thing that is wrong."""
        for version, event in enumerate(events, 1):
            if event.version != version:
                raise Fault(f"version {version} is missing")
        if stream.startswith(MATCH_PREFIX):
            self._check_match(events)
        elif stream.startswith(COMPONENTS_PREFIX):
            if [digest(event.data) for event in events] != [stream.removeprefix(COMPONENTS_PREFIX)]:
                raise Fault("the components do not match their hash")
        elif stream.startswith(keys.KEY_PREFIX):
            with _decoding(events[0]):
                keys.decode_use(events[0])
        elif kind := _KINDS.get(stream.partition(":")[0]):
            _check_plain(kind, events)
        else:
            raise Fault("this release knows no such kind of stream")

    def _check_match(self, events: Sequence[StreamEvent]) -> None:
        previous = NO_HASH
        for event in events:
            with _decoding(event):
                recorded = as_recorded(event)
                if not matches_its_hash(recorded, previous):
                    raise Fault(f"version {event.version} does not match its hash")
            previous = recorded.hash
        summary = envelope_of(events[-1]).summary
        if summary is None:
            raise Fault(f"version {len(events) + 1} is missing")
        with _decoding(events[0]):
            created = event_in(envelope_of(events[0]), MatchCreated)
        if events[0].stream != MATCH_PREFIX + created.terms.id:
            raise Fault("its events are another match's")
        components = self._components_with(created.terms.components)
        game = self._games.get(created.terms.game)
        if game is None:
            self.unknown_games[created.terms.game] += 1
            return
        entries = []
        for event in events:
            with _decoding(event):
                entries += decode_entries(game, [event])
        with _fault_if_it_raises("its events cannot be folded"):
            assert created.secret
            match = fold(blank(game, created.terms, created.secret, components), entries)
        if match.status is not summary.status:
            raise Fault("its last event names another status than its events lead to")
        _check_summaries(events, match)

    def _components_with(self, hash: str) -> bytes:
        if hash not in self._components:
            stored = self._read_stream(COMPONENTS_PREFIX + hash)
            if not stored or digest(stored[0].data) != hash:
                raise Fault("its components are missing or damaged")
            self._components[hash] = stored[0].data
        return self._components[hash]


def _check_summaries(events: Sequence[StreamEvent], match: MatchState) -> None:
    """No hash covers them, and projections and webhooks trust them."""
    players, waiting_for = None, None
    for event in events:
        if summary := envelope_of(event).summary:
            if not set(summary.waiting_for) <= set(range(match.terms.seats)):
                raise Fault(f"version {event.version} waits for a seat that the match does not have")
            players, waiting_for = summary.players or players, summary.waiting_for
    if players != match.players:
        raise Fault("it names other players than its events seat")
    # Other rules may give the turn to another seat.
    if match.rules_version == match.game.rules_version and waiting_for != match.waiting_for:
        raise Fault("its last event waits for other seats than its events lead to")


def _check_plain(kind: StreamKind[Any], events: Sequence[StreamEvent]) -> None:
    decoded = []
    for event in events:
        with _decoding(event):
            decoded.append(kind.codec.decode(event))
    for earlier, later in pairwise(events):
        with _decoding(later):
            if not follows(later, tip_of(earlier.version, earlier.data)):
                raise Fault(f"version {earlier.version} is not the event that version {later.version} followed")
    with _fault_if_it_raises("its events cannot be folded"):
        kind.apply(None, decoded)
