"""Build an event's payload. What an event does not store, such as its pencil, comes from the events before it."""

from collections.abc import Iterator

from domain.game import Event, EventPayload, score_key
from domain.games.next_station import events, keys
from domain.games.next_station import payload_shapes as shapes
from domain.games.next_station.events import Answer, Drawing, LineScore, Tally
from domain.games.next_station.notation import write
from domain.results import StoredStanding

_NO_TALLY = Tally(total=0, line=LineScore(points=0, districts=0, busiest=0), bonuses=())


class _RoundSoFar:
    """What the events say, back to the latest start of a round. Before the first round they say nothing."""

    def __init__(self, earlier: Iterator[Event]) -> None:
        self.round = self.turn = 0
        self.pencils: dict[int, str] = {}
        self.tallies: dict[int, Tally] = {}
        """Each seat's latest."""
        for event in earlier:
            match event:
                case events.TurnRevealed():
                    self.turn = max(self.turn, event.turn)
                case events.TurnResolved():
                    for drawing in event.drawings:
                        if drawing.tally:
                            self.tallies.setdefault(drawing.seat, drawing.tally)
                case events.RoundStarted():
                    self.round = event.round
                    for departure in event.departures:
                        self.pencils[departure.seat] = departure.pencil
                        self.tallies.setdefault(departure.seat, departure.tally)
                    break


def payload(event: Event, earlier: Iterator[Event]) -> EventPayload | None:
    """None only for a preview's event, which is never stored."""
    match event:
        case events.AnswerSealed(seat, answer):
            so_far = _RoundSoFar(earlier)
            given = _answer(answer, so_far.pencils[seat])
            return shapes.NextStationAnswerSealedEvent(seat=seat, round=so_far.round, turn=so_far.turn, answer=given)
        case events.TurnResolved():
            so_far = _RoundSoFar(earlier)
            drawings = tuple(_drawing(each, so_far) for each in event.drawings)
            return shapes.NextStationTurnResolvedEvent(round=so_far.round, turn=so_far.turn, drawings=drawings)
        case events.TurnRevealed():
            return _turn_revealed(event)
        case events.RoundStarted():
            return _round_started(event, _RoundSoFar(earlier))
        case events.TableDealt():
            return _table_dealt(event)
        case events.SheetAbandoned(seat):
            return shapes.NextStationSheetAbandonedEvent(seat)
        case events.GameScored():
            return shapes.NextStationGameScoredEvent(
                played_out=isinstance(next(earlier, None), events.TurnResolved),
                final_scores=tuple(map(_final_score, event.standings)),
                solo_rank=event.solo_rank,
            )
    return None


def _table_dealt(event: events.TableDealt) -> EventPayload:
    return shapes.NextStationTableDealtEvent(
        pencil_orders=tuple(shapes.NextStationPencilOrder(seat, each) for seat, each in enumerate(event.pencils)),
        objective_keys=event.objectives,
        pencil_powers=tuple(shapes.NextStationDealtPower(pencil, power) for pencil, power in event.powers),
    )


def _round_started(event: events.RoundStarted, last_round: _RoundSoFar) -> EventPayload:
    departures = []
    for each in event.departures:
        before = last_round.tallies.get(each.seat, _NO_TALLY)
        tally = _tally(each.tally, before, each.pencil, line_points_before=0)
        departures.append(shapes.NextStationDeparture(each.seat, each.pencil, tally))
    special = event.special_station
    return shapes.NextStationRoundStartedEvent(
        round=event.round,
        departures=tuple(departures),
        special_station=shapes.NextStationDealtSpecial(special.symbol, special.power) if special else None,
    )


def _turn_revealed(event: events.TurnRevealed) -> EventPayload:
    return shapes.NextStationTurnRevealedEvent(
        round=event.round,
        turn=event.turn,
        cards_revealed=event.cards,
        symbol=event.symbol,
        may_branch=event.may_branch,
        special_power=event.special_power,
        ends_round=event.ends_round,
    )


def _answer(answer: Answer, pencil: str) -> shapes.NextStationGivenAnswer:
    return shapes.NextStationGivenAnswer(
        notation=write(answer),
        pencil=pencil,
        tunnels=tuple(shapes.NextStationLink(start, end) for start, end in answer.tunnels),
        power=answer.power,
        doubled=answer.doubled,
    )


def _drawing(drawing: Drawing, so_far: _RoundSoFar) -> shapes.NextStationDrawing:
    pencil, before = so_far.pencils[drawing.seat], so_far.tallies[drawing.seat]
    tally = _tally(drawing.tally, before, pencil, line_points_before=before.line.points) if drawing.tally else None
    return shapes.NextStationDrawing(drawing.seat, _answer(drawing.answer, pencil), tally)


def _tally(now: Tally, before: Tally, pencil: str, line_points_before: int) -> shapes.NextStationTally:
    line = keys.line(pencil)
    points_before = {line: line_points_before, **dict(before.bonuses)}
    points_now = {line: now.line.points, **dict(now.bonuses)}
    return shapes.NextStationTally(
        total=now.total,
        change=now.total - before.total,
        sources=tuple(
            shapes.NextStationPointsChange(score_key(name), points, change=points - points_before.get(name, 0))
            for name, points in points_now.items()
        ),
        districts=now.line.districts,
        busiest=now.line.busiest,
        river_crossings=now.line.river_crossings,
        tourist_visits=now.tourist_visits,
        new_stamps=tuple(each for each in now.stamps if each not in before.stamps),
        new_objectives=tuple(each for each in now.objectives_met if each not in before.objectives_met),
    )


def _final_score(standing: StoredStanding) -> shapes.NextStationFinalScore:
    sources = tuple(shapes.NextStationPoints(score_key(line.name), line.points) for line in standing.breakdown)
    return shapes.NextStationFinalScore(seat=standing.seat, rank=standing.rank, total=standing.score, sources=sources)
