"""Each stored event as a program reads it. No field holds words, so a payload is the same in every language."""

from typing import Annotated

from domain.game import EventPayload
from domain.shape import Shape, doc

Seat = Annotated[int, doc("The seat's index.")]
Round = Annotated[int, doc("From 1 to 4.")]
Turn = Annotated[int, doc("The turn's place in the round, from 1.")]


class NextStationPencilOrder(Shape, frozen=True):
    """The pencils of one seat."""

    seat: Seat
    pencils: Annotated[tuple[str, ...], doc("Its pencil in each of the four rounds.")]


class NextStationDealtPower(Shape, frozen=True):
    """The power that goes with a pencil for the whole game."""

    pencil: Annotated[str, doc("The pencil's colour.")]
    power: Annotated[str, doc("`joker`, `switch`, `double-draw` or `double-station`.")]


class NextStationDealtSpecial(Shape, frozen=True):
    """The power that one symbol offers during the round."""

    symbol: Annotated[str, doc("The symbol whose cards offer the power.")]
    power: Annotated[str, doc("`joker`, `switch`, `extension` or `double-station`.")]


class NextStationPointsChange(Shape, frozen=True):
    """One source of points, and how it has changed."""

    key: Annotated[str, doc("The key of its score line in the view, such as `blue-line` or `interchanges`.")]
    points: Annotated[int, doc("Its points now. A penalty is negative.")]
    change: Annotated[int, doc("The points gained since the seat's last tally. It may be 0 or negative.")]


class NextStationTally(Shape, frozen=True):
    """A seat's running score, and what has changed since its last tally."""

    total: Annotated[int, doc("Its total if the game ended now.")]
    change: Annotated[int, doc("The points gained in all: the sum of the changes in `sources`.")]
    sources: Annotated[
        tuple[NextStationPointsChange, ...],
        doc("The current line, and then every bonus and penalty. The lines of earlier rounds keep their points."),
    ]
    districts: Annotated[int, doc("The number of districts in which the current line serves a station.")]
    busiest: Annotated[int, doc("The most stations that the current line serves in one district.")]
    river_crossings: Annotated[int, doc("The number of the current line's tunnels that cross the river.")]
    tourist_visits: Annotated[int, doc("The seat's visits to tourist sites so far, in London.")]
    new_stamps: Annotated[tuple[str, ...], doc("The keys of the districts whose stamp it has just earned, in Tokyo.")]
    new_objectives: Annotated[tuple[str, ...], doc("The keys of the objectives that it has just met.")]


class NextStationDeparture(Shape, frozen=True):
    """One seat begins a line."""

    seat: Seat
    pencil: Annotated[str, doc("The line's colour. It starts at the sheet's station that has this `departure`.")]
    tally: Annotated[NextStationTally, doc("The seat's score. The departure station counts at once.")]


class NextStationLink(Shape, frozen=True):
    """The two stations of a tunnel. The sheet's guide between them gives its path."""

    start: Annotated[str, doc("The key of the station of the line that it leaves.")]
    end: Annotated[str, doc("The key of the station that it adds to the line.")]


class NextStationGivenAnswer(Shape, frozen=True):
    """What one seat answers to a turn."""

    notation: Annotated[str, doc("The move as text.")]
    pencil: Annotated[str, doc("The colour of the line that it adds to.")]
    tunnels: Annotated[tuple[NextStationLink, ...], doc("The tunnels, in drawing order. A pass has none.")]
    power: Annotated[str | None, doc("The id of the power that it uses, if any.")]
    doubled: Annotated[str | None, doc("The key of the station that it makes count twice, if any.")]


class NextStationDrawing(Shape, frozen=True):
    """An answer that has taken effect."""

    seat: Seat
    answer: Annotated[NextStationGivenAnswer, doc("What the seat draws.")]
    tally: Annotated[NextStationTally | None, doc("Its score afterwards. Null for a plain pass, which changes none.")]


class NextStationPoints(Shape, frozen=True):
    """One source of a final score."""

    key: Annotated[str, doc("The key of its score line in the view, such as `blue-line` or `interchanges`.")]
    points: Annotated[int, doc("The points. A penalty is negative.")]


class NextStationFinalScore(Shape, frozen=True):
    """How one seat finished."""

    seat: Seat
    rank: Annotated[int, doc("1 is best. Seats that share a place share its rank.")]
    total: Annotated[int, doc("Its final score.")]
    sources: Annotated[tuple[NextStationPoints, ...], doc("Every line, bonus and penalty. They sum to the total.")]


class NextStationTableDealtEvent(EventPayload, frozen=True):
    """The pencils, objectives and pencil powers are dealt."""

    pencil_orders: Annotated[tuple[NextStationPencilOrder, ...], doc("One for each seat, in seat order.")]
    objective_keys: Annotated[tuple[str, ...], doc("The two objectives, or none.")]
    pencil_powers: Annotated[tuple[NextStationDealtPower, ...], doc("Each pencil's power, or none.")]


class NextStationRoundStartedEvent(EventPayload, frozen=True):
    """A round begins. All the cards are shuffled again."""

    round: Round
    departures: Annotated[tuple[NextStationDeparture, ...], doc("One for each seat that is still playing.")]
    special_station: Annotated[NextStationDealtSpecial | None, doc("The round's special station, if there is one.")]


class NextStationTurnRevealedEvent(EventPayload, frozen=True):
    """The next card is turned over."""

    round: Round
    turn: Turn
    cards_revealed: Annotated[tuple[str, ...], doc("One card id, or `street-switch` and the card that came with it.")]
    symbol: Annotated[str | None, doc("The symbol to reach. Null on a joker.")]
    may_branch: Annotated[bool, doc("Whether a switch lets a tunnel leave from any station of the line.")]
    special_power: Annotated[str | None, doc("The special station's power, when this card offers it.")]
    ends_round: Annotated[bool, doc("Whether this is the round's last turn.")]


class NextStationAnswerSealedEvent(EventPayload, frozen=True):
    """A seat answers in secret. Nothing is drawn until the turn is resolved."""

    seat: Seat
    round: Round
    turn: Turn
    answer: Annotated[NextStationGivenAnswer, doc("What it will draw.")]


class NextStationTurnResolvedEvent(EventPayload, frozen=True):
    """Every seat has answered, and the answers are drawn."""

    round: Round
    turn: Turn
    drawings: Annotated[tuple[NextStationDrawing, ...], doc("One for each seat that is still playing.")]


class NextStationSheetAbandonedEvent(EventPayload, frozen=True):
    """A seat leaves the game. Its sealed answer is dropped, and its score stays."""

    seat: Seat


class NextStationGameScoredEvent(EventPayload, frozen=True):
    """The game is over."""

    played_out: Annotated[bool, doc("True after the fourth round. False when too few seats were left to go on.")]
    final_scores: Annotated[tuple[NextStationFinalScore, ...], doc("Every seat, best first.")]
    solo_rank: Annotated[int | None, doc("From 1 to 6, the best, once a solo London game is played out.")]


PAYLOAD_TYPES = (
    NextStationTableDealtEvent,
    NextStationRoundStartedEvent,
    NextStationTurnRevealedEvent,
    NextStationAnswerSealedEvent,
    NextStationTurnResolvedEvent,
    NextStationSheetAbandonedEvent,
    NextStationGameScoredEvent,
)
