"""The stronger bot. It tries its best-looking moves against sampled orders of the round's unseen cards."""

from collections.abc import Sequence
from random import Random
from typing import cast

import msgspec

from domain.game import LegalMove
from domain.games.next_station.board import Board, bits, board_of
from domain.games.next_station.bot_values import station_values, tunnel_value
from domain.games.next_station.drawing import switch_works
from domain.games.next_station.events import Answer
from domain.games.next_station.network import Network
from domain.games.next_station.pieces import DOUBLE_STATION, JOKER, METRO_CARDS, SWITCH_CARD, SYMBOLS, face
from domain.games.next_station.sheet import Sheet
from domain.games.next_station.state import with_answer
from domain.games.next_station.views import NextStationMove, NextStationSeat, NextStationView

STAGES = ((12, 16), (5, 32), (2, 64))
"""How many moves each stage keeps, and how many decks it tries them on. A count, not a time, so a seed repeats."""
POWER_IN_HAND = 1.5
"""What an unused pencil power is worth for each metro card to come."""
USUAL_DISTRICTS, USUAL_BUSIEST = 5, 3

Step = tuple[int, int, int, int, float]
"""A tunnel's new station, guide, crossed guides, district index and value."""
Future = list[tuple[dict[int, list[Step]], bool]]
"""For each turn to come, the steps that its card allows from each station, and whether it may branch."""


def strong_move(view: NextStationView, seat: int, moves: Sequence[LegalMove], random: Random) -> str:
    if len(moves) == 1:
        return moves[0].notation
    outlook = Outlook(view, view.seats[seat])
    trials = [Trial(outlook, move) for move in moves if outlook.is_timely(cast(NextStationMove, move.details))]
    trials.sort(key=lambda trial: trial.play_out([]), reverse=True)
    for keep, decks in () if outlook.ends_round else STAGES:
        trials = trials[:keep]
        # Every move meets the same decks, so that luck cancels out.
        futures = [outlook.sample(random) for _ in range(decks)]
        for trial in trials:
            trial.total += sum(map(trial.play_out, futures))
        trials.sort(key=lambda trial: trial.total, reverse=True)
    return trials[0].notation


def _network(board: Board, seat: NextStationSeat) -> Network:
    network = Network.blank(board)
    for line in seat.lines:
        network = network.departing(board.bit[line.departure])
        network = with_answer(board, network, Answer(tuple((tunnel.start, tunnel.end) for tunnel in line.tunnels)))
        network = network.doubling(sum(board.bit[station] for station in line.doubled))
    return network


class Outlook:
    """What is the same for all of one seat's moves this turn."""

    def __init__(self, view: NextStationView, seat: NextStationSeat) -> None:
        self.board = board = board_of(msgspec.convert(view.sheet, Sheet, from_attributes=True))
        self.network = network = _network(board, seat)
        self.unseen = view.cards_to_come
        self.metros = len(METRO_CARDS.intersection(self.unseen))
        self.ends_round = self.metros == 0
        self.turn = view.turn.number if view.turn else 0
        self.power_cost = POWER_IN_HAND * self.metros if view.pencil_powers else 0
        worth = station_values(board, network, view)
        self.value = {t: worth[t.end_bit] + tunnel_value(t, network, view) for t in board.tunnels.values()}
        district = {bit: index for index, stations in enumerate(board.districts) for bit in bits(stations)}
        self.steps: dict[str, dict[int, list[Step]]] = {
            shown: {bit: [] for bit in board.id} for shown in (*SYMBOLS, JOKER)
        }
        for tunnel, value in self.value.items():
            step = (tunnel.end_bit, tunnel.guide_bit, tunnel.crosses, district[tunnel.end_bit], value)
            if not tunnel.guide_bit & (network.full if board.is_tokyo else network.held):
                self.steps[JOKER][tunnel.start_bit].append(step)
            for symbol, stations in board.showing.items():
                if tunnel.end_bit & stations and not tunnel.guide_bit & network.held:
                    self.steps[symbol][tunnel.start_bit].append(step)

    def is_timely(self, move: NextStationMove) -> bool:
        """A pencil's `double-station` loses nothing by waiting for the round's last turn."""
        return move.power != DOUBLE_STATION or not self.power_cost

    def sample(self, random: Random) -> Future:
        future: Future = []
        metros, switch = self.metros, False
        for card in random.sample(self.unseen, len(self.unseen)):
            if card != SWITCH_CARD:
                branch = switch and switch_works(self.board, self.turn + len(future) + 1)
                future.append((self.steps[face(card)], branch))
                metros -= card in METRO_CARDS
                if not metros:
                    break
            switch = card == SWITCH_CARD
        return future


class Trial:
    """One move, and the sum of the outcomes that it has led to."""

    def __init__(self, outlook: Outlook, move: LegalMove) -> None:
        board, details = outlook.board, cast(NextStationMove, move.details)
        answer = Answer(tuple((each.start, each.end) for each in details.tunnels), details.power, details.doubled)
        self.notation = move.notation
        self.total = 0.0
        self.after = after = with_answer(board, outlook.network, answer)
        self.stations, self.ends = list(bits(after.served)), list(bits(after.ends))
        self.counts = [(after.served & d).bit_count() + (after.doubled & d).bit_count() for d in board.districts]
        self.value = sum(outlook.value[board.tunnels[each]] for each in answer.tunnels)
        self.value -= outlook.power_cost if answer.power else 0

    def play_out(self, future: Future) -> float:
        """The line's worth after greedy play. The bot's time goes here, so it uses plain locals, not a Network."""
        served, crossed, value = self.after.served, self.after.crossed, self.value
        stations, ends, counts = self.stations[:], self.ends[:], self.counts[:]
        districts, busiest = len(counts) - counts.count(0), max(counts)
        for steps, branch in future:
            best, chosen, origin = -1.0, None, 0
            for start in stations if branch else ends:
                for step in steps[start]:
                    if not (step[0] & served or step[1] & crossed):
                        gain, count = step[4], counts[step[3]]
                        if not count:
                            gain += USUAL_BUSIEST
                        elif count == busiest:
                            gain += USUAL_DISTRICTS
                        if gain > best:
                            best, chosen, origin = gain, step, start
            if chosen:
                station, _, crosses, district, worth = chosen
                if len(stations) > 1 and origin in ends:
                    ends.remove(origin)
                ends.append(station)
                stations.append(station)
                served, crossed, value = served | station, crossed | crosses, value + worth
                districts += not counts[district]
                counts[district] += 1
                busiest = max(busiest, counts[district])
        return value + districts * busiest
