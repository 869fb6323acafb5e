"""What can happen in a game, and what each viewer sees of it. kifu derives a payload type from each event."""

from typing import Annotated

from high_tide.texts import _, boat_name, ngettext
from kifu.game import Event, Shown, Viewer, all_of, doc, who


class BoatsDrawn(Event, frozen=True):
    """Boats go from the deck into a seat's hand."""

    topic = "BoatsDrawn"
    reveals = True
    seat: int
    boats: tuple[str, ...]


class TideRolled(Event, frozen=True):
    """A seat throws the dice, which begins its turn."""

    topic = "TideRolled"
    reveals = True
    seat: int
    dice: tuple[int, ...]


class BoatLaunched(Event, frozen=True):
    """A boat goes from a seat's hand to the discard pile, and scores."""

    topic = "BoatLaunched"
    seat: int
    boat: str
    points: int


class BoatsReshuffled(Event, frozen=True):
    """The discard pile becomes the deck."""

    topic = "BoatsReshuffled"


class HarbourLeft(Event, frozen=True):
    """A seat is out of the game."""

    topic = "HarbourLeft"
    seat: int


class HarbourClosed(Event, frozen=True):
    """The game ends."""

    topic = "HarbourClosed"
    ranks: Annotated[tuple[int, ...], doc("The rank of each seat, in seat order.")]


EVENT_TYPES = (BoatsDrawn, TideRolled, BoatLaunched, BoatsReshuffled, HarbourLeft, HarbourClosed)


def show(event: Event, viewer: Viewer) -> Shown:
    match event:
        case BoatsDrawn(seat=seat, boats=boats) if viewer.knows(seat):
            text = _("{who} draws {boats}.").format(who=who(seat), boats=all_of(map(boat_name, boats)))
            return Shown(text, seat, event)
        case BoatsDrawn(seat=seat, boats=boats):
            text = ngettext("{who} draws a boat.", "{who} draws {count} boats.", len(boats))
            return Shown(text.format(who=who(seat), count=len(boats)), seat)
        case TideRolled(seat=seat, dice=dice):
            # Translators: {faces} are the numbers on two dice, as in "4 and 6".
            text = _("{who} throws {faces}.").format(who=who(seat), faces=all_of(map(str, dice)))
            return Shown(text, seat, event)
        case BoatLaunched(seat=seat, boat=boat, points=points):
            text = ngettext(
                "{who} launches {boat} and scores {points} point.",
                "{who} launches {boat} and scores {points} points.",
                points,
            )
            return Shown(text.format(who=who(seat), boat=boat_name(boat), points=points), seat, event)
        case BoatsReshuffled():
            return Shown(_("The discard pile is shuffled into a new deck."), data=event)
        case HarbourLeft(seat=seat):
            return Shown(_("{who} leaves the harbour.").format(who=who(seat)), seat, event)
        case HarbourClosed():
            return Shown(_("The harbour closes."), data=event)
    return Shown(_("Play goes on."))
