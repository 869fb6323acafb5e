"""Each event as a sentence, for one viewer. The match's own events say who resigned and who won, so these do not."""

from domain.game import Event, Shown, Viewer, who
from domain.games.next_station import events, wording
from domain.games.next_station.events import Drawing
from domain.games.next_station.scoring import BEST_SOLO_RANK
from domain.games.next_station.sentences import describe
from domain.language import _, all_of, pgettext


def show(event: Event, viewer: Viewer) -> Shown:
    match event:
        case events.AnswerSealed(seat, answer) if viewer.knows(seat):
            text = _("{who} seals an answer: {tunnels}.").format(who=who(seat), tunnels=describe(answer))
            return Shown(text, seat, event)
        case events.AnswerSealed(seat):
            return Shown(_("{who} seals an answer.").format(who=who(seat)), seat)
        case events.TurnResolved(drawings):
            return Shown(" ".join(map(_drawn, drawings)), data=event)
        case events.TurnRevealed():
            return Shown(_turn_revealed(event), data=event)
        case events.RoundStarted():
            return Shown(_round_started(event), data=event)
        case events.TableDealt():
            return Shown(_table_dealt(event), data=event)
        case events.AnswerPreviewed(drawing) if viewer.knows(drawing.seat):
            return Shown(_drawn(drawing), drawing.seat, event)
        case events.SheetAbandoned(seat):
            return Shown(_("{who} will draw no more tunnels.").format(who=who(seat)), seat, event)
        case events.GameScored():
            return Shown(_game_scored(event), data=event)
    # An event is secret until a case above shows it.
    return Shown(_("Something happens in secret."))


def _drawn(drawing: Drawing) -> str:
    player, answer = who(drawing.seat), drawing.answer
    if answer.tunnels:
        return _("{who} draws {tunnels}.").format(who=player, tunnels=describe(answer))
    if answer.doubled:
        return _("{who} draws no tunnel, counting {station} twice.").format(who=player, station=answer.doubled)
    return pgettext("draw no tunnel", "{who} passes.").format(who=player)


def _turn_revealed(event: events.TurnRevealed) -> str:
    cards = all_of(map(wording.card, event.cards))
    said = [_("Round {round}, turn {turn}: {cards}.").format(round=event.round, turn=event.turn, cards=cards)]
    if event.ends_round:
        said.append(_("It is the round's last turn."))
    return " ".join(said)


def _round_started(event: events.RoundStarted) -> str:
    taken = ", ".join(
        pgettext("pencil", "{who} takes {colour}").format(who=who(each.seat), colour=wording.pencil(each.pencil))
        for each in event.departures
    )
    said = [
        _("Round {round} begins: {who_takes_which_pencil}.").format(round=event.round, who_takes_which_pencil=taken)
    ]
    if special := event.special_station:
        face, power = wording.card_face(special.symbol), wording.power(special.power)
        said.append(_("A {face} card offers the {power} power.").format(face=face, power=power))
    return " ".join(said)


def _table_dealt(event: events.TableDealt) -> str:
    colours = ", ".join(map(wording.pencil, event.pencils[0]))
    said = [_("The pencils are in the order {colours}.").format(colours=colours)]
    if event.objectives:
        first, second = map(wording.objective_name, event.objectives)
        said.append(_("The objectives are “{first}” and “{second}”.").format(first=first, second=second))
    if event.powers:
        powers = ", ".join(
            pgettext("pencil", "{colour} has {power}").format(colour=wording.pencil(pencil), power=wording.power(power))
            for pencil, power in event.powers
        )
        said.append(_("Powers: {which_pencil_has_which}.").format(which_pencil_has_which=powers))
    return " ".join(said)


def _game_scored(event: events.GameScored) -> str:
    if event.solo_rank is None:
        return _("The lines and bonuses are added up.")
    text = _("The lines and bonuses are added up, and earn solo rank {rank} on a scale from 1 to {best}.")
    return text.format(rank=event.solo_rank, best=BEST_SOLO_RANK)
