"""What can happen in a game, and what each viewer sees of it."""

from kifu.game import Event, Shown, Viewer, who


class BoatsDrawn(Event, frozen=True):
    topic = "BoatsDrawn"
    reveals = True
    seat: int
    boats: tuple[str, ...]


class TideRolled(Event, frozen=True):
    """It begins a seat's turn."""

    topic = "TideRolled"
    reveals = True
    seat: int
    dice: tuple[int, ...]


class BoatLaunched(Event, frozen=True):
    topic = "BoatLaunched"
    seat: int
    boat: str
    points: int


class BoatsReshuffled(Event, frozen=True):
    topic = "BoatsReshuffled"


class HarbourLeft(Event, frozen=True):
    topic = "HarbourLeft"
    seat: int


class HarbourClosed(Event, frozen=True):
    """It ends the game."""

    topic = "HarbourClosed"
    ranks: tuple[int, ...]
    """By seat."""


EVENT_TYPES = (BoatsDrawn, TideRolled, BoatLaunched, BoatsReshuffled, HarbourLeft, HarbourClosed)


def show(event: Event, viewer: Viewer) -> Shown:
    match event:
        case BoatsDrawn(seat=seat, boats=boats) if viewer.knows(seat):
            return Shown(f"{who(seat)} draws {', '.join(boats)}.", seat, event)
        case BoatsDrawn(seat=seat, boats=boats):
            return Shown(f"{who(seat)} draws {'a boat' if len(boats) == 1 else f'{len(boats)} boats'}.", seat)
        case TideRolled(seat=seat, dice=dice):
            return Shown(f"{who(seat)} throws {dice[0]} and {dice[1]}.", seat, event)
        case BoatLaunched(seat=seat):
            return Shown(f"{who(seat)} launches {event.boat} and scores {event.points}.", seat, event)
        case BoatsReshuffled():
            return Shown("The discard pile is shuffled into a new deck.", data=event)
        case HarbourLeft(seat=seat):
            return Shown(f"{who(seat)} leaves the harbour.", seat, event)
        case HarbourClosed():
            return Shown("The harbour closes.", data=event)
    return Shown("Play goes on.")
