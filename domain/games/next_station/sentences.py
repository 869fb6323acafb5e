"""An answer and a turn in words, in the current language."""

from domain.games.next_station import wording
from domain.games.next_station.events import Answer
from domain.games.next_station.views import NextStationMove, NextStationTurn
from domain.language import _, all_of, cached_by_language, pgettext


@cached_by_language(maxsize=8192)
def describe(answer: Answer) -> str:
    """What the answer draws, as the end of a sentence: `B3 to B1, with the joker power`."""
    # Translators: One tunnel, as the object of "draws".
    each = [pgettext("tunnel", "{start} to {end}").format(start=start, end=end) for start, end in answer.tunnels]
    tunnels = all_of(each) if each else _("no tunnel")
    if answer.doubled:
        return _("{tunnels}, counting {station} twice").format(tunnels=tunnels, station=answer.doubled)
    if answer.power:
        return _("{tunnels}, with the {power} power").format(tunnels=tunnels, power=wording.power(answer.power))
    return tunnels


def label(move: NextStationMove) -> str:
    if not move.tunnels and move.doubled:
        return _("Draw no tunnel, counting {station} twice").format(station=move.doubled)
    if not move.tunnels:
        return pgettext("draw no tunnel", "Pass")
    answer = Answer(tuple((each.start, each.end) for each in move.tunnels), move.power, move.doubled)
    beside = any(each.double_track for each in move.tunnels)
    return (_("Draw {tunnels} (double track)") if beside else _("Draw {tunnels}")).format(tunnels=describe(answer))


def prompt(turn: NextStationTurn) -> str:
    if turn.symbol is None:
        said = [_("Draw a tunnel to a station with any symbol, or pass.")]
    else:
        said = [_("Draw a tunnel to {a_symbol}, or pass.").format(a_symbol=wording.a_symbol(turn.symbol))]
    if turn.may_branch:
        said.append(_("The tunnel may leave from any station of the line."))
    if turn.special_power:
        said.append(_("This card offers the {power} power.").format(power=wording.power(turn.special_power)))
    if turn.ends_round:
        said.append(_("It is the round's last turn."))
    return " ".join(said)
