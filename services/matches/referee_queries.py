"""What a referee may read beyond a spectator, and the trace that it leaves."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from domain.game import ALL_SEEING, Event
from domain.language import _
from domain.match.sight import Sight
from domain.refusal import Code, Refusal, forbidden
from domain.shape import Shape, doc, timestamp
from services import limits, paging
from services.ambient import iso
from services.hub import Hub
from services.matches.presenter import Presenter
from services.matches.queries import MatchQueries
from services.matches.repository import MatchRepository
from services.matches.shapes import Match, MatchEvent
from services.matches.snapshots import MatchSnapshot, snapshot_of
from services.matches.visibility import require_version
from services.players.caller import Caller
from services.players.names import Names, Player
from services.store.streams import Repository, StreamKind

_CACHED_LOOKS = 50_000


class SecretsSeen(Event, frozen=True):
    topic = "SecretsSeen"
    referee: str
    version: int
    reason: str
    at: int


Looks = tuple[SecretsSeen, ...]


def _with_looks(earlier: Looks | None, looks: Sequence[SecretsSeen]) -> Looks:
    return (*(earlier or ()), *looks)


LOOK_STREAMS = StreamKind("looks", [SecretsSeen], _with_looks)
"""One for each match, under the match's id."""


class Inspection(Shape, frozen=True):
    """A match with every seat's secrets open. The seed and the order of the decks stay hidden."""

    match: Annotated[Match, doc("The match, with hands and sealed moves in its view.")]
    events: Annotated[tuple[MatchEvent, ...], doc(f"Up to {limits.EVENT_PAGE} events, ending at that version.")]
    snapshot: Annotated[MatchSnapshot, doc("The same as `match`, in a type that no cache takes for the live match.")]


class Look(Shape, frozen=True):
    """One time that a referee saw a match's secrets."""

    referee: Annotated[Player, doc("Who looked.")]
    version: Annotated[int, doc("The version that they saw.")]
    reason: Annotated[str, doc("Why, in their words.")]
    at: Annotated[str, timestamp("When, in ISO 8601.")]


class RefereeQueries:
    def __init__(
        self, matches: MatchRepository, queries: MatchQueries, presenter: Presenter, names: Names, hub: Hub
    ) -> None:
        self._matches = matches
        self._queries = queries
        self._presenter = presenter
        self._names = names
        self._looks = Repository(matches.store, hub, LOOK_STREAMS, _CACHED_LOOKS)

    async def inspect(self, caller: Caller, id: str, at: int | None, reason: str) -> Inspection:
        """The match with every seat's secrets. The look is stored first, so that none goes unrecorded."""
        match = await self._matches.visible(id, caller.id)
        if not match.is_referee(caller.id):
            raise forbidden(_("Only a referee of this match may see its secrets."), key="not-a-referee")
        newest = match.version
        if at is not None:
            require_version(match, at)
            match = await self._queries.as_of(caller, match, at)
        look = SecretsSeen(referee=caller.id, version=match.version, reason=reason, at=self._matches.clock.now())
        looks = await self._looks.change(id, partial(_add_look, look), caller.key)

        # A repeated key stores nothing, and so must see no more than the caller's stored looks cover.
        covered = max(each.version for each in looks if each.referee == caller.id)
        match = await self._queries.as_of(caller, match, min(match.version, covered))
        sight = Sight(ALL_SEEING, referee=match.version == newest)
        events = await self._presenter.events(match, match.entries[-limits.EVENT_PAGE :], sight)
        seen = await self._presenter.match_in(match, sight)
        return Inspection(match=seen, events=events, snapshot=snapshot_of(seen))

    async def looks(self, caller: Caller, id: str, invite: str | None, first: int, after: str | None) -> Shape:
        """A page of the looks at a match, oldest first. Whoever may see the match may read them."""
        await self._matches.visible(id, caller.player, invite)
        start = paging.position(after)
        looks = (await self._looks.get(id) or ())[start : start + first + 1]
        players = await self._names.shown(look.referee for look in looks)
        seen = (Look(players[look.referee], look.version, look.reason, iso(look.at)) for look in looks)
        return paging.page(Look, list(enumerate(seen, start + 1)), first, after)


def _add_look(look: SecretsSeen, earlier: Looks | None) -> list[SecretsSeen]:
    if sum(each.referee == look.referee for each in earlier or ()) >= limits.RULINGS:
        raise Refusal(
            Code.LIMIT_REACHED,
            f"You have looked at this match {limits.RULINGS} times, the limit.",
            key="too-many-looks",
        )
    return [look]
