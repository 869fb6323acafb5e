"""Name the rule that an answer breaks. `Decision.moves` alone says what is legal; this explains its verdict."""

from collections.abc import Iterator

from domain.games.next_station.board import Tunnel
from domain.games.next_station.drawing import Decision, Reach
from domain.games.next_station.events import Answer
from domain.games.next_station.network import Network
from domain.games.next_station.pieces import DOUBLE_DRAW, DOUBLE_STATION, EXTENSION
from domain.games.next_station.setup import NextStationPowers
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
                yield illegal("N1", f"The sheet has no station {station}.")
        if (start, end) not in decision.board.tunnels:
            yield illegal("N5", f"No guide joins {start} and {end}.")
        tunnel = decision.board.tunnels[start, end]
        reach = decision.second_reach(drawn[0], network) if drawn else decision.first_reach(answer.power)
        if (
            drawn
            and answer.power == EXTENSION
            and not (tunnel.start_bit & reach.starts and tunnel.end_bit & reach.targets)
        ):
            yield illegal("N31", f"An extension goes straight on from {drawn[0].end}, and {tunnel} does not.")
        yield from _tunnel_faults(decision, network, tunnel, reach)
        network, drawn = network.drawing(tunnel), (*drawn, tunnel)
    if answer.power == DOUBLE_STATION and answer.doubled not in decision.board.ids(decision.doublable(drawn)):
        if decision.turn.special_power:
            yield illegal("N32", f"Only the station reached this turn, {drawn[0].end}, can count twice.")
        example = decision.board.ids(network.served)[0]
        yield illegal("N26", f"Name a station of the current line to count twice, as in +double-station:{example}.")


def _not_on_offer(named: str, offered: str | None, powers: NextStationPowers) -> Refusal:
    if powers is NextStationPowers.NONE:
        return illegal("N21", "This match is played without powers.")
    rule = "N22" if powers is NextStationPowers.PENCILS else "N28"
    if offered:
        return illegal(rule, f"The power on offer is {offered}, not {named}.")
    if powers is NextStationPowers.PENCILS:
        return illegal(rule, "This pencil's power has been used.")
    return illegal(rule, "This card does not show the special station's symbol, so it offers no power.")


def _count_faults(decision: Decision, answer: Answer) -> Iterator[Refusal]:
    count = len(answer.tunnels)
    if answer.power is None:
        if count > 1:
            yield illegal("N4", "An answer has one tunnel, unless it names a power that allows two.")
    elif answer.power in (DOUBLE_DRAW, EXTENSION):
        if count != 2:
            yield illegal("R10", f"The {answer.power} power needs exactly two tunnels.")
    elif answer.power == DOUBLE_STATION and not decision.turn.special_power:
        if count > 1:
            yield illegal("R10", f"The {answer.power} power goes with one tunnel or a pass.")
    elif count != 1:
        yield illegal("R10", f"The {answer.power} power needs exactly one tunnel.")


def _tunnel_faults(decision: Decision, network: Network, tunnel: Tunnel, reach: Reach) -> Iterator[Refusal]:
    board = decision.board
    if tunnel.end_bit & network.served:
        yield illegal("N7", f"The line already serves both {tunnel.start} and {tunnel.end}.")
    if not tunnel.start_bit & reach.starts:
        yield illegal("N6", f"The line can go on from {' or '.join(board.ids(reach.starts))}, not from {tunnel.start}.")
    if not tunnel.end_bit & reach.targets:
        if decision.turn.symbol is None:
            yield illegal("R17", f"Both new stations must show one symbol, and only {tunnel.end} is a {tunnel.symbol}.")
        yield illegal("N8", f"{tunnel.end} is a {tunnel.symbol}, and the card shows a {decision.turn.symbol}.")
    if tunnel.guide_bit & network.crossed:
        other = next(other for other in board.tunnels.values() if other.guide_bit & tunnel.crosses & network.held)
        yield illegal("N9", f"{tunnel} would cross the tunnel {other}.")
    if tunnel.guide_bit & network.full:
        yield illegal("T4", f"{tunnel} already holds a double track.")
    if tunnel.guide_bit & reach.taken:
        yield illegal("N10", f"{tunnel} already holds a tunnel.")
