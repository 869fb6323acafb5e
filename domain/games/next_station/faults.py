"""Name the rule that an answer breaks. `Decision.moves` alone says what is legal; this explains its verdict."""

from collections.abc import Iterator

from domain.games.next_station import wording
from domain.games.next_station.board import Tunnel
from domain.games.next_station.drawing import Decision, Reach
from domain.games.next_station.events import Answer
from domain.games.next_station.network import Network
from domain.games.next_station.pieces import DOUBLE_DRAW, DOUBLE_STATION, EXTENSION
from domain.games.next_station.setup import NextStationPowers
from domain.language import _, one_of
from domain.refusal import Refusal, illegal


def faults(decision: Decision, answer: Answer, powers: NextStationPowers) -> Iterator[Refusal]:
    """Only the first fault is meant to be read: later checks rely on earlier ones."""
    if answer.power and answer.power != decision.power:
        yield _not_on_offer(answer.power, decision.power, powers)
    yield from _count_faults(decision, answer)
    network = decision.network
    drawn: tuple[Tunnel, ...] = ()
    for start, end in answer.tunnels:
        for station in (start, end):
            if station not in decision.board.bit:
                reason = _("The sheet has no station {station}.").format(station=station)
                yield illegal("N1", reason, key="no-such-station")
        if (start, end) not in decision.board.tunnels:
            yield illegal("N5", _("No guide joins {start} and {end}.").format(start=start, end=end), key="no-guide")
        tunnel = decision.board.tunnels[start, end]
        reach = decision.second_reach(drawn[0], network) if drawn else decision.first_reach(answer.power)
        if (
            drawn
            and answer.power == EXTENSION
            and not (tunnel.start_bit & reach.starts and tunnel.end_bit & reach.targets)
        ):
            reason = _("An extension goes straight on from {station}, and {tunnel} does not.")
            yield illegal("N31", reason.format(station=drawn[0].end, tunnel=tunnel), key="extension-not-straight")
        yield from _station_faults(decision, network, tunnel, reach)
        yield from _guide_faults(decision, network, tunnel, reach)
        network, drawn = network.drawing(tunnel), (*drawn, tunnel)
    if answer.power == DOUBLE_STATION and answer.doubled not in decision.board.ids(decision.doublable(drawn)):
        if decision.turn.special_power:
            reason = _("Only the station reached this turn, {station}, can count twice.")
            yield illegal("N32", reason.format(station=drawn[0].end), key="doubled-station-not-reached")
        example = f"+{DOUBLE_STATION}:{decision.board.ids(network.served)[0]}"
        reason = _("Name a station of the current line to count twice, as in {notation}.")
        yield illegal("N26", reason.format(notation=example), key="doubled-station-not-on-line")


def _not_on_offer(named: str, offered: str | None, powers: NextStationPowers) -> Refusal:
    if powers is NextStationPowers.NONE:
        return illegal("N21", _("This match is played without powers."), key="no-powers")
    rule = "N22" if powers is NextStationPowers.PENCILS else "N28"
    if offered:
        reason = _("The power on offer is {offered}, not {named}.")
        reason = reason.format(offered=wording.power(offered), named=wording.power(named))
        return illegal(rule, reason, key="other-power-on-offer")
    if powers is NextStationPowers.PENCILS:
        return illegal(rule, _("This pencil's power has been used."), key="pencil-power-used")
    reason = _("This card does not show the special station's symbol, so it offers no power.")
    return illegal(rule, reason, key="card-offers-no-power")


def _count_faults(decision: Decision, answer: Answer) -> Iterator[Refusal]:
    count = len(answer.tunnels)
    if answer.power is None:
        if count > 1:
            reason = _("An answer has one tunnel, unless it names a power that allows two.")
            yield illegal("N4", reason, key="too-many-tunnels")
        return
    power = wording.power(answer.power)
    if answer.power in (DOUBLE_DRAW, EXTENSION):
        if count != 2:
            reason = _("The {power} power needs exactly two tunnels.").format(power=power)
            yield illegal("R10", reason, key="power-needs-two-tunnels")
    elif answer.power == DOUBLE_STATION and not decision.turn.special_power:
        if count > 1:
            reason = _("The {power} power goes with one tunnel or a pass.").format(power=power)
            yield illegal("R10", reason, key="power-allows-one-tunnel")
    elif count != 1:
        reason = _("The {power} power needs exactly one tunnel.").format(power=power)
        yield illegal("R10", reason, key="power-needs-one-tunnel")


def _station_faults(decision: Decision, network: Network, tunnel: Tunnel, reach: Reach) -> Iterator[Refusal]:
    start, end = tunnel.start, tunnel.end
    if tunnel.end_bit & network.served:
        reason = _("The line already serves both {start} and {end}.").format(start=start, end=end)
        yield illegal("N7", reason, key="station-already-served")
    if not tunnel.start_bit & reach.starts:
        reason = _("The line can go on from {stations}, not from {start}.")
        stations = one_of(decision.board.ids(reach.starts))
        yield illegal("N6", reason.format(stations=stations, start=start), key="wrong-start-station")
    if not tunnel.end_bit & reach.targets:
        found = wording.a_symbol(tunnel.symbol)
        if decision.turn.symbol is None:
            reason = _("Both new stations must show one symbol, and only {station} is {a_symbol}.")
            yield illegal("R17", reason.format(station=end, a_symbol=found), key="symbols-differ")
        else:
            reason = _("{station} is {a_symbol}, and the card shows {another_symbol}.")
            reason = reason.format(station=end, a_symbol=found, another_symbol=wording.a_symbol(decision.turn.symbol))
            yield illegal("N8", reason, key="wrong-symbol")


def _guide_faults(decision: Decision, network: Network, tunnel: Tunnel, reach: Reach) -> Iterator[Refusal]:
    if tunnel.guide_bit & network.crossed:
        crossed = tunnel.crosses & network.held
        other = next(each for each in decision.board.tunnels.values() if each.guide_bit & crossed)
        reason = _("{tunnel} would cross the tunnel {other}.").format(tunnel=tunnel, other=other)
        yield illegal("N9", reason, key="tunnels-cross")
    if tunnel.guide_bit & network.full:
        yield illegal("T4", _("{guide} already holds a double track.").format(guide=tunnel), key="guide-full")
    if tunnel.guide_bit & reach.taken:
        yield illegal("N10", _("{guide} already holds a tunnel.").format(guide=tunnel), key="guide-taken")
