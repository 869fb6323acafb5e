"""Stands in for a game while a record is checked, under whichever version of the rules the record names.

Under today's version it is the game itself. So it is under a newer one: nothing shows that such a version exists, so
naming one excuses nothing. Under an older one it answers with the recorded events, and checks what it can of them.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec

from domain.canonical import encode
from domain.chance import Chance
from domain.game import Event
from domain.match.chain import Entry
from domain.match.events import MatchEvent, MatchRulesChanged
from domain.match.state import MatchState
from domain.match.verdict import Unsound, Verdict
from domain.refusal import Refusal

_MOST_LISTED = 8


class RecordedRules:
    def __init__(self, match: MatchState, entries: Sequence[Entry]) -> None:
        self.match = match
        """The match as far as it has been checked."""
        self._game = match.game
        self._entries = entries
        self._differing: list[Entry] = []
        self._refused: list[Entry] = []
        self._unchecked_cards: list[Entry] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    @property
    def rules_version(self) -> int:
        for entry in self._entries[self.match.version : self.match.version + 1]:
            if isinstance(entry.event, MatchRulesChanged):
                if entry.event.rules_version < 1:
                    raise Unsound(f"event {entry.version} names a rules version that never existed")
                return entry.event.rules_version
        return self.match.rules_version

    @property
    def _older(self) -> bool:
        return self.rules_version < self._game.rules_version

    def setup(self, state: Any, chance: Chance) -> Sequence[Event]:
        return self._events(lambda: self._game.setup(state, chance), chance, is_move=False)

    def decide(self, state: Any, seat: int, move: str, chance: Chance) -> Sequence[Event]:
        return self._events(lambda: self._game.decide(state, seat, move, chance), chance, is_move=True)

    def resign(self, state: Any, seat: int, chance: Chance) -> Sequence[Event]:
        return self._events(lambda: self._game.resign(state, seat, chance), chance, is_move=False)

    def canonical(self, state: Any, seat: int, move: str) -> str:
        return move if self._older else self._game.canonical(state, seat, move)

    def default_move(self, state: Any, seat: int) -> str:
        if self._older:
            later = (self._entries[index] for index in range(self.match.version, len(self._entries)))
            return next(entry.move for entry in later if entry.move is not None)
        return self._game.default_move(state, seat)

    def excuse(self) -> str:
        """What to add to a fault that a newer release might not find."""
        if (version := self.match.rules_version) <= self._game.rules_version:
            return ""
        return f". The record names rules version {version}, which this kifu does not know: try a newer kifu"

    def report(self, verdict: Verdict) -> None:
        today = self._game.rules_version
        changes = (each.event.rules_version for each in self._entries if isinstance(each.event, MatchRulesChanged))
        others = sorted({self.match.terms.rules_version, *changes} - {today})
        if not self._unchecked_cards:
            verdict.passed.append("every card drawn follows from the seed")
        verdict.passed.append("every turn, undo, time-out and ruling is in order")
        if not others:
            verdict.passed.append("every move is legal, with the outcome that the rules give")
            return
        if not self._refused:
            verdict.passed.append(f"every move is legal under version {today} of the rules")
        agreeing = len(self._entries) - len(self._differing)
        verdict.passed.append(f"{agreeing} of {len(self._entries)} events are just what version {today} gives")
        named = " and ".join(map(str, others))
        verdict.skipped.append(f"version {named} of the rules, which the record names: this kifu has version {today}")
        for what, entries in (
            ("the cards of", self._unchecked_cards),
            (f"the legality of what version {today} refuses:", self._refused),
            (f"the outcomes and points that version {today} would give otherwise:", self._differing),
        ):
            if entries:
                verdict.skipped.append(f"{what} {_listed(entries)}")

    def _events(self, by_todays_rules: Callable[[], Sequence[Event]], chance: Chance, is_move: bool) -> Sequence[Event]:
        if not self._older:
            return by_todays_rules()
        recorded, since = self._recorded(is_move), self._game.same_play_since
        same_play = since is not None and since <= self.rules_version
        try:
            expected = by_todays_rules()
        except Refusal:
            if same_play:
                raise
            expected = ()
            self._refused += recorded[:1]
        if [event.topic for event in expected] == [entry.event.topic for entry in recorded]:
            for event, entry in zip(expected, recorded, strict=True):
                if encode(event) != encode(entry.event):
                    if same_play and event.sealed:
                        return expected
                    self._differing.append(entry)
                    self._check_cards(event, entry, chance)
        elif same_play:
            return expected
        else:
            self._differing += recorded
            self._unchecked_cards += [entry for entry in recorded if entry.event.reveals]
        return [entry.event for entry in recorded]

    def _recorded(self, is_move: bool) -> list[Entry]:
        """The game's events from here up to the next move, or the next event of the match's own."""
        # The setup is asked for before MatchStarted, which says whether there is one.
        start = end = self.match.version + (not self.match.started)
        while end < len(self._entries) and not isinstance(self._entries[end].event, MatchEvent):
            if self._entries[end].move is not None and not (is_move and end == start):
                break
            end += 1
        return list(self._entries[start:end])

    def _check_cards(self, expected: Event, entry: Entry, chance: Chance) -> None:
        """Wherever today's event names a card that was just drawn, the recorded one must name the same."""
        drawn = {card for cards in chance.drawn.values() for card in cards}
        if not expected.reveals:
            return
        if self.rules_version < self._game.same_draws_since:
            self._unchecked_cards.append(entry)
            return
        found = dict(_texts(msgspec.to_builtins(entry.event)))
        for path, card in _texts(msgspec.to_builtins(expected)):
            if card in drawn and found.get(path) != card:
                raise Unsound(f"event {entry.version} ({expected.topic}) lacks a card that the seed gives: {card}")


def _texts(value: Any, path: tuple[str | int, ...] = ()) -> Iterator[tuple[tuple[str | int, ...], str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(each, (*path, key))


def _listed(entries: Sequence[Entry]) -> str:
    versions = ", ".join(str(entry.version) for entry in entries[:_MOST_LISTED])
    more = f" and {len(entries) - _MOST_LISTED} more" if len(entries) > _MOST_LISTED else ""
    topics = ", ".join(sorted({entry.event.topic for entry in entries}))
    return f"{'events' if len(entries) > 1 else 'event'} {versions}{more} ({topics})"
