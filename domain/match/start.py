"""Starts a match whose seats are taken and whose entropy is known."""

from domain.match import events, moves
from domain.match.draft import Draft


def start(draft: Draft) -> None:
    match = draft.match
    draft.actor = None
    moves.note_rules(draft)
    setup = tuple(match.game.setup(match.play, match.chance()))
    draft.add(events.MatchStarted(no_setup=not setup))
    for event in setup:
        draft.add(event)
    for step in match.secret.opening:
        if step.move is None:
            moves.resign(draft, step.seat)
        else:
            moves.play(draft, step.seat, step.move)
