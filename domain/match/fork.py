"""What a fork inherits: the moves that stood at one version, and the cards that they drew."""

from domain.language import _
from domain.match import events
from domain.match.fold import as_of
from domain.match.state import MatchState
from domain.match.terms import Opening, Secret
from domain.refusal import Refusal, wrong_status


def inheritance(parent: MatchState, version: int, seed: str) -> Secret:
    """The secret of a fork at this version. A version in the middle of a move stands for the one before that move."""
    game, then = parent.game, as_of(parent, version)
    if not then.started:
        return Secret(seed)
    steps = then.steps
    if steps and version < parent.version and parent.entries[version].step == steps[-1].first:
        steps = steps[:-1]
    chance, play, opening = parent.chance(), parent.initial, []
    for event in game.setup(play, chance):
        play = game.evolve(play, event)
    for step in steps:
        entry = parent.entries[step.first - 1]
        if isinstance(entry.event, events.SeatResigned):
            opening.append(Opening(entry.event.seat))
            happened = game.resign(play, entry.event.seat, chance)
        else:
            assert entry.seat is not None and entry.move is not None
            opening.append(Opening(entry.seat, entry.move))
            try:
                happened = game.decide(play, entry.seat, entry.move, chance)
            except Refusal:
                reason = _("Today's rules refuse the move at step {step}. Play on from an earlier step.")
                raise wrong_status(reason.format(step=step.first), key="fork-move-refused") from None
        for event in happened:
            play = game.evolve(play, event)
    return Secret(seed, script={deck: tuple(cards) for deck, cards in chance.drawn.items()}, opening=tuple(opening))
