"""Each event as a sentence, for one viewer."""

from domain.game import Event, Shown, Viewer, who
from domain.games.next_station import events
from domain.games.next_station.events import Answer
from domain.games.next_station.notation import describe


def show(event: Event, viewer: Viewer) -> Shown:
    match event:
        case events.AnswerSealed(seat, answer) if viewer.knows(seat):
            return Shown(f"{who(seat)} seals an answer: {describe(answer)}.", seat, event)
        case events.AnswerSealed(seat):
            return Shown(f"{who(seat)} seals an answer.", seat)
        case events.TurnResolved(drawings):
            return Shown(" ".join([_drawn(each.seat, each.answer) for each in drawings]), data=event)
        case events.TurnRevealed():
            last = " It is the round's last turn." if event.ends_round else ""
            return Shown(f"Round {event.round}, turn {event.turn}: {' and '.join(event.cards)}.{last}", data=event)
        case events.RoundStarted():
            return Shown(_round_started(event), data=event)
        case events.TableDealt():
            return Shown(_table_dealt(event), data=event)
        case events.AnswerPreviewed(drawing) if viewer.knows(drawing.seat):
            return Shown(_drawn(drawing.seat, drawing.answer), drawing.seat, event)
        case events.SheetAbandoned(seat):
            return Shown(f"{who(seat)} resigns.", seat, event)
        case events.GameScored(standings):
            places = "; ".join(f"{each.rank}. {who(each.seat)}, {each.score}" for each in standings)
            return Shown(f"The game is over: {places}.", data=event)
    # An event is secret until a case above shows it.
    return Shown(event.topic)


def _drawn(seat: int, answer: Answer) -> str:
    return f"{who(seat)} draws {describe(answer)}." if answer.tunnels or answer.power else f"{who(seat)} passes."


def _round_started(event: events.RoundStarted) -> str:
    pencils = ", ".join(f"{who(each.seat)} takes {each.pencil}" for each in event.departures)
    text = f"Round {event.round} begins: {pencils}."
    special = event.special_station
    return f"{text} A {special.symbol} card offers the {special.power} power." if special else text


def _table_dealt(event: events.TableDealt) -> str:
    text = f"The pencils are in the order {', '.join(event.pencils[0])}."
    if event.objectives:
        text += f" The objectives are {' and '.join(event.objectives)}."
    if event.powers:
        text += f" Powers: {', '.join(f'{pencil} has {power}' for pencil, power in event.powers)}."
    return text
