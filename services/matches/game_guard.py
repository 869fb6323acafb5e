"""Calls a game's code so that, if it hangs, the harm stays with its match, or at most with its game."""

import logging
import time
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any, TypeVar

from domain.language import ENGLISH, current_language, in_language
from domain.match.state import MatchState
from domain.refusal import Code, Refusal
from services import limits
from services.store.event_store import EventStore
from services.store.match_codec import MATCH_PREFIX
from services.work.watchdog import GameHung, seconds_for, watched

T = TypeVar("T")

logger = logging.getLogger("kifu")

_HANGS_COUNT_FOR_SECONDS = 300


class GameGuard:
    """Each call refuses with INTERNAL if its match or its game is set aside, or if this call hangs.

    Each call starts in English, so that no state or event depends on who asked. Use `in_language` for what is shown.
    """

    def __init__(self, store: EventStore) -> None:
        self._set_aside = store.set_aside
        self._work = store.work
        self._hung_at: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=limits.GAME_HANGS))

    def call(self, match: MatchState, function: Callable[..., T], *arguments: Any) -> T:
        """For short work, on the event loop."""
        stream = MATCH_PREFIX + match.terms.id
        self._set_aside.require_readable(stream)
        try:
            answer: T = watched(self.counting_hangs, match.terms.game, function, *arguments)
        except TimeoutError as error:
            raise self._set_aside.refuse(stream, error) from None
        return answer

    async def call_in_thread(self, match: MatchState, function: Callable[..., T], *arguments: Any, events: int) -> T:
        """For work that goes through this many events, on the current owner's share."""
        stream = MATCH_PREFIX + match.terms.id
        async with self._work.turn():
            self._set_aside.require_readable(stream)
            try:
                return await self._work.run_now(
                    self.counting_hangs, match.terms.game, function, *arguments, seconds=seconds_for(events)
                )
            except TimeoutError as error:
                raise self._set_aside.refuse(stream, error) from None

    def call_early(self, game: str, function: Callable[[], T]) -> T:
        """For short work before there is a match to set aside. If it hangs, it raises TimeoutError.

        A function that refuses is called again, only to word the refusal in the caller's language.
        """
        try:
            return watched(lambda: self.counting_hangs(game, function))
        except Refusal:
            if (language := current_language()) != ENGLISH:
                watched(self.counting_hangs, game, in_language, language, function)
            raise

    def counting_hangs(self, game: str, function: Callable[..., T], *arguments: Any) -> T:
        """For a caller that limits the time itself. Each hang stalls other players, so a game gets only a few."""
        if game in self._hung_at and self._is_set_aside(game):
            raise Refusal(
                Code.INTERNAL,
                f"The game {game} is set aside for a few minutes, because its code hangs.",
                key="game-set-aside",
            )
        try:
            return in_language(ENGLISH, function, *arguments)
        except GameHung:
            self._hung_at[game].append(time.monotonic())
            if self._is_set_aside(game):
                logger.error("The game %s is set aside for a few minutes: its code keeps hanging.", game)
            raise

    def _is_set_aside(self, game: str) -> bool:
        times = self._hung_at[game]
        return len(times) == limits.GAME_HANGS and time.monotonic() < times[0] + _HANGS_COUNT_FOR_SECONDS
