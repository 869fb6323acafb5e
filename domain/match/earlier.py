"""Gives a game the events before one of a match, as one reader may see them."""

from collections.abc import Callable
from typing import Any

import msgspec

from domain.earlier import Earlier, Summary
from domain.game import Viewer
from domain.match.state import MatchState

Viewed = dict[int, msgspec.Struct | None]
"""From the version of a game's event to the data that one reader gets for it."""

_SUMMARY_INTERVAL = 32


class EarlierInMatch(Earlier):
    """It reads the log only as far as it is asked to, and never an undone event."""

    def __init__(self, match: MatchState, version: int, viewer: Viewer, viewed: Viewed) -> None:
        """It holds the game's events that stood at this version."""
        self._match = match
        self._version = version
        self._viewer = viewer
        self._viewed = viewed
        seen = (self._data(standing) for standing, _ in match.history.standing_at(version))
        self._unread = (data for data in seen if data is not None)

    def summary(self, add: Callable[[Summary, Any], Summary], start: Summary) -> Summary:
        kept, summary, since = self._match.history.summaries, start, []
        for version, undisturbed in self._match.history.standing_at(self._version):
            # An event's hash stands for the whole log up to it.
            key = (add, self._viewer, self._match.entries[version - 1].hash) if undisturbed else None
            if key in kept:
                summary = kept[key]
                break
            since.append((version, key))
        for count, (version, key) in enumerate(reversed(since), 1):
            if (data := self._data(version)) is not None:
                summary = add(summary, data)
            if key and count % _SUMMARY_INTERVAL == 0:
                kept[key] = summary
        return summary

    def _data(self, version: int) -> msgspec.Struct | None:
        if version not in self._viewed:
            event = self._match.entries[version - 1].event
            self._viewed[version] = self._match.game.view_event(event, self._viewer).data
        return self._viewed[version]
