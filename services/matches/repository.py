"""Loads matches, and stores the events that commands add to them. It checks no access: its callers do."""

from collections.abc import Callable
from functools import partial

from domain.language import ENGLISH, current_language, in_language
from domain.match import moves, seating
from domain.match.draft import Draft
from domain.match.state import MatchState
from domain.refusal import Code, Refusal
from services.ambient import Clock, Ids, tidy_id
from services.hub import Hub
from services.matches.folder import MatchFolder
from services.matches.game_guard import GameGuard
from services.matches.games import Games
from services.matches.uptime import Uptime
from services.matches.visibility import no_match, require_visible
from services.store import keys
from services.store.components import ComponentStore
from services.store.event_store import EventStore
from services.store.keys import Key
from services.store.match_codec import MATCH_PREFIX, encode_entries
from services.store.set_aside import is_unreadable
from services.store.stream_cache import StreamCache
from services.store.stream_edit import StreamEdit

Decide = Callable[[Draft], object]
"""Adds events to a draft, or raises a Refusal."""

Listener = Callable[[MatchState, MatchState], None]
"""Takes a match before a change and after it."""

_CACHED_EVENTS = 350_000
_EVENTS_ON_THE_LOOP = 500
# A generous guess, for the time that a fork's moves may take.
_EVENTS_PER_MOVE = 5


def stream_of(id: str) -> str:
    return MATCH_PREFIX + tidy_id(id)


class MatchRepository:
    def __init__(self, store: EventStore, hub: Hub, games: Games, uptime: Uptime, clock: Clock, ids: Ids) -> None:
        self.store = store
        self.uptime = uptime
        self.clock = clock
        self.ids = ids
        self.components = ComponentStore(store)
        self.guard = GameGuard(store)
        self.cache = StreamCache(store, hub, MatchFolder(games, self.components, self.guard), _CACHED_EVENTS)
        self.listeners: list[Listener] = []
        """Told of each change that this node stores, once it is durable."""

    async def get(self, id: str) -> MatchState | None:
        """The match with every event that was stored before this call, or None if there is no such match."""
        return (await self.cache.get(stream_of(id))).state

    async def readable(self, id: str, *, version: int | None = None) -> MatchState | None:
        """For work that must go on without a match that cannot be read: that one is None too.

        With `version`, any state from that version on will do, and an earlier one is None.
        """
        try:
            if version is None:
                return await self.get(id)
            folded = await self.cache.at_least(stream_of(id), version)
        except Refusal as refusal:
            if is_unreadable(refusal):
                return None
            raise
        return folded.state if folded.tip.version >= version else None

    async def latest(self, id: str) -> MatchState | None:
        """Like `readable`, but it asks the store even on a lone node, whose projections can be ahead of its cache."""
        return await self.readable(id, version=(await self.store.tip(stream_of(id))).version)

    async def visible(self, id: str, player: str | None, invite: str | None = None) -> MatchState:
        """The match, or NOT_FOUND if the player may not see it."""
        return require_visible(await self.get(id), id, player, invite)

    async def made_with(self, key: Key | None) -> MatchState | None:
        """The match that the key's first request changed, or None for a new key."""
        stream = await keys.subject_of(self.store, key) if key else None
        return None if stream is None else (await self.cache.reload(stream)).state

    def edit(self, id: str, key: Key | None = None) -> "MatchEdit":
        """The way to change a match. `MatchHandler.handle` shows its use."""
        return MatchEdit(self, id, key)

    async def change(self, id: str, decide: Decide) -> MatchState:
        """Store what the server itself does to a match. `decide` may run several times."""
        return await self._run(self.edit(id), decide, actor=None)

    async def create(
        self, match: MatchState, actor: str | None, seat_players: Decide, key: Key | None = None
    ) -> MatchState:
        """Store a new match with its first players. If a match has its id already, that one is returned."""
        edit = MatchEdit(self, match.terms.id, key, new=match)
        return await self._run(edit, partial(_create, seat_players), actor)

    async def create_if_new(
        self, match: MatchState, actor: str, seat_players: Decide, key: Key | None
    ) -> MatchState | None:
        """Like `create`, but None if a match has its id already. The key is then still unused."""
        edit = MatchEdit(self, match.terms.id, key, new=match)
        try:
            return await self._run(edit, partial(_create_if_new, seat_players), actor)
        except _IdTaken:
            return None

    async def _run(self, edit: "MatchEdit", decide: Decide, actor: str | None) -> MatchState:
        async with edit:
            while not edit.done:
                try:
                    draft = await edit.draft(decide, actor)
                except Refusal as refusal:
                    await edit.refuse(refusal)
                else:
                    await edit.commit_draft(draft)
        return edit.match


def _create(seat_players: Decide, draft: Draft) -> None:
    if not draft.match.version:
        seating.create(draft)
        seat_players(draft)


class _IdTaken(Exception):
    pass


def _create_if_new(seat_players: Decide, draft: Draft) -> None:
    if draft.match.version:
        raise _IdTaken
    _create(seat_players, draft)


class MatchEdit(StreamEdit[MatchState]):
    """One request's attempts to change a match."""

    def __init__(self, matches: MatchRepository, id: str, key: Key | None, new: MatchState | None = None) -> None:
        """`new` stands in for the match while the store has none."""
        super().__init__(matches.cache, stream_of(id), key)
        self._matches = matches
        self._id = id
        self._new = new

    @property
    def match(self) -> MatchState:
        """The match as this attempt finds it, or as the edit left it. Refuses with NOT_FOUND if there is none."""
        match = self.current.state or self._new
        if match is None:
            raise no_match(self._id)
        return match

    async def draft(self, decide: Decide, actor: str | None) -> Draft:
        """The events that `decide` adds, after those that give an outage back to the running clocks.

        They are always decided in English. A refusal is decided again, only to word it in the caller's language.
        """
        try:
            return await self._draft(decide, actor)
        except Refusal:
            if (language := current_language()) != ENGLISH:
                await self._draft(partial(in_language, language, decide), actor)
            raise

    async def _draft(self, decide: Decide, actor: str | None) -> Draft:
        matches, match = self._matches, self.match
        is_timed = match.terms.clock or (match.terms.fair_deal and not match.started)
        outages = await matches.uptime.outages() if is_timed else ()
        draft = Draft(match, actor=None, now=matches.clock.now(), salt=matches.ids.salt)
        for start, end in outages:
            moves.credit_outage(draft, start, end)
        draft.actor = actor
        if match.secret.opening and not match.started:
            # Starting a fork replays every move that it inherits.
            await matches.guard.call_in_thread(
                match, decide, draft, events=_EVENTS_PER_MOVE * len(match.secret.opening)
            )
        else:
            matches.guard.call(match, decide, draft)
        if draft.match.rules_version < match.rules_version:
            raise Refusal(
                Code.UNAVAILABLE,
                "This match follows newer rules than this node has. Upgrade the node.",
                key="newer-rules",
            )
        return draft

    async def commit_draft(self, draft: Draft) -> None:
        """Append the draft's events. If the match has changed meanwhile, the edit is not done: make a new draft."""
        before, after = self.match, draft.match
        requires = []
        if not before.version:
            components = self._matches.components
            requires.append(await components.keep(after.terms.components, after.components, check=self.attempts > 1))
        if after.version - before.version > _EVENTS_ON_THE_LOOP:
            events = await self._matches.store.work.run(encode_entries, before, after)
        else:
            events = encode_entries(before, after)
        await self.commit(after, events, requires=requires, on_stored=partial(self._tell_listeners, before, after))

    def _tell_listeners(self, before: MatchState, after: MatchState) -> None:
        for listener in self._matches.listeners:
            listener(before, after)
