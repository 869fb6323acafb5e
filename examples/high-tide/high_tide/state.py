"""The state of a game, and how each event changes it."""

from dataclasses import dataclass, replace

from high_tide import events
from kifu.game import Event

BOATS = frozenset(f"{kind}-{depth}" for kind in ("dory", "ketch", "sloop") for depth in range(1, 7))


@dataclass(frozen=True)
class Player:
    hand: tuple[str, ...] = ()
    score: int = 0
    turns: int = 0


@dataclass(frozen=True)
class State:
    players: tuple[Player, ...]
    rounds: int
    turn: int
    """The seat whose turn it is."""
    dice: tuple[int, ...] = ()
    """Empty between a launch and the next throw."""
    throws: int = 0
    deck: frozenset[str] = BOATS
    """A set. Only `chance` knows its order."""
    shuffles: int = 1
    discards: tuple[str, ...] = ()
    resigned: tuple[int, ...] = ()
    ranks: tuple[int, ...] | None = None

    def with_player(self, seat: int, player: Player) -> "State":
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))


def evolve(state: State, event: Event) -> State:
    match event:
        case events.BoatsDrawn(seat=seat, boats=boats):
            player = state.players[seat]
            player = replace(player, hand=tuple(sorted(player.hand + boats)))
            return replace(state.with_player(seat, player), deck=state.deck.difference(boats))
        case events.TideRolled():
            return replace(state, turn=event.seat, dice=event.dice, throws=state.throws + 1)
        case events.BoatLaunched(seat=seat, boat=boat):
            player = state.players[seat]
            hand = tuple(each for each in player.hand if each != boat)
            player = Player(hand=hand, score=player.score + event.points, turns=player.turns + 1)
            return replace(state.with_player(seat, player), dice=(), discards=(*state.discards, boat))
        case events.BoatsReshuffled():
            return replace(state, deck=frozenset(state.discards), discards=(), shuffles=state.shuffles + 1)
        case events.HarbourLeft():
            return replace(state, resigned=(*state.resigned, event.seat))
        case events.HarbourClosed():
            return replace(state, ranks=event.ranks, dice=())
    return state
