"""How the running scores of a match came about."""

from collections.abc import Iterator

from domain.match import events
from domain.match.state import MatchState

Scores = tuple[int, ...]


def score_history(match: MatchState) -> list[tuple[int, Scores]]:
    """The version and each seat's score: at the start, and whenever one changed. Undone moves are left out."""
    history: list[tuple[int, Scores]] = []
    for version, scores in _after_each_event(match):
        if not history or scores != history[-1][1]:
            history.append((version, scores))
    return history


def _after_each_event(match: MatchState) -> Iterator[tuple[int, Scores]]:
    game, play = match.game, match.initial
    for entry in match.entries:
        if entry.version in match.cancelled:
            continue
        if not isinstance(entry.event, events.MatchEvent):
            play = game.evolve(play, entry.event)
        elif not isinstance(entry.event, events.MatchStarted):
            continue
        yield entry.version, tuple(game.scores(play))
    if match.result:
        # A referee's result may differ from the game's own scores.
        by_seat = sorted(match.result.standings, key=lambda standing: standing.seat)
        yield match.endings[-1], tuple(standing.score for standing in by_seat)
