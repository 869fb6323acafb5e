"""What a client sees of a match and of a move."""

from typing import Annotated

from domain.game import MoveDetails, ScoreLine, View
from domain.games.next_station.sheet_view import Id, NextStationSheet
from domain.shape import Shape, doc


class NextStationTunnel(Shape, frozen=True):
    """A tunnel along one guide. The guide says whether it bends."""

    start: Annotated[str, doc("The station of the line that it leaves.")]
    end: Annotated[str, doc("The station that it adds to the line.")]
    double_track: Annotated[bool, doc("Whether it runs beside an earlier tunnel, or beside the green loop.")]


class NextStationMove(MoveDetails, frozen=True):
    """An answer to one turn."""

    tunnels: Annotated[tuple[NextStationTunnel, ...], doc("The tunnels, in drawing order. A pass has none.")]
    power: Annotated[str | None, doc("The id of the power that it uses, if any.")]
    doubled: Annotated[str | None, doc("The station that `double-station` makes count twice.")]
    wasted_power: Annotated[
        str | None,
        doc(
            "How it would waste the pencil's power, if it would. `needless`: the tunnel is legal without it."
            " `no-points`: the doubled station adds nothing to the route as it stands."
            " `lapses`: the round ends with the power unused, though another answer makes use of it."
        ),
    ] = None


class NextStationAnswer(Shape, frozen=True):
    """A sealed answer to the current turn. It is not drawn until every seat has answered."""

    seat: Annotated[int, doc("The seat that gave it.")]
    notation: Annotated[str, doc("The move as text.")]
    tunnels: Annotated[tuple[NextStationTunnel, ...], doc("What it will draw. A pass has no tunnel.")]
    power: Annotated[str | None, doc("The id of the power that it will use, if any.")]
    doubled: Annotated[str | None, doc("The station that it will make count twice, if any.")]


class NextStationLine(Shape, frozen=True):
    """The line of one round."""

    pencil: Annotated[str, doc("Its colour.")]
    departure: Annotated[str, doc("The station at which it starts.")]
    tunnels: Annotated[tuple[NextStationTunnel, ...], doc("Its tunnels, in drawing order.")]
    ends: Annotated[tuple[str, ...], doc("The stations with at most one of its tunnels.")]
    doubled: Annotated[tuple[str, ...], doc("The stations that count twice in its route.")]
    power_used: Annotated[bool, doc("Whether a power was used on it. A pencil's power works only once.")]
    districts: Annotated[int, doc("The number of districts in which it serves a station.")]
    busiest: Annotated[int, doc("The most stations that it serves in one district.")]
    river_crossings: Annotated[int, doc("The number of its tunnels that cross the river.")]
    score: Annotated[int, doc("Its points: `districts` times `busiest`, and 2 for each river crossing.")]


class NextStationInterchange(Shape, frozen=True):
    """A station that several lines serve."""

    station: Annotated[str, doc("The station's key.")]
    size: Annotated[int, doc("The number of lines, the green loop included.")]
    points: Annotated[int, doc("What it scores, without any stamp.")]


class NextStationPenalty(Shape, frozen=True):
    """A station of the green loop that none of the seat's own lines serves yet."""

    station: Annotated[str, doc("The station's key.")]
    points: Annotated[int, doc("What it adds to the score until then, which is negative.")]


class NextStationSeat(Shape, frozen=True):
    """One seat's sheet, as of the last turn that was resolved."""

    index: Annotated[int, doc("The seat's index.")]
    pencils: Annotated[tuple[str, ...], doc("Its pencil in each of the four rounds.")]
    lines: Annotated[tuple[NextStationLine, ...], doc("One line for each round that it has begun.")]
    interchanges: Annotated[tuple[NextStationInterchange, ...], doc("Its interchanges, row by row.")]
    stamps: Annotated[tuple[str, ...], doc("The districts whose stamp it has earned, in Tokyo.")]
    tourist_visits: Annotated[int, doc("Its visits to tourist sites, in London.")]
    objectives_met: Annotated[tuple[str, ...], doc("The keys of the objectives that it meets.")]
    score: Annotated[int, doc("Its total if the game ended now.")]
    breakdown: Annotated[tuple[ScoreLine, ...], doc("Lines that sum to the score.")]
    resigned: Annotated[bool, doc("Whether it has left the game.")]
    penalties: Annotated[tuple[NextStationPenalty, ...], doc("The stations that make up its loop penalty, in Tokyo.")]


class NextStationObjective(Shape, frozen=True):
    """A goal that is worth 10 points to every seat that meets it."""

    id: Id
    key: Annotated[str, doc("Such as `all-districts`.")]
    description: Annotated[str, doc("What it asks, for a person.")]
    name: Annotated[str, doc("Its name, for a person.")]


class NextStationPencilPower(Shape, frozen=True):
    """The power that goes with a pencil for the whole game."""

    pencil: Annotated[str, doc("The pencil's colour.")]
    power: Annotated[str, doc("`joker`, `switch`, `double-draw` or `double-station`.")]
    description: Annotated[str, doc("What it allows, for a person.")]
    name: Annotated[str, doc("The power's name, for a person.")]


class NextStationSpecialStation(Shape, frozen=True):
    """The power that one symbol offers during one round."""

    round: Annotated[int, doc("From 1 to 4.")]
    symbol: Annotated[str, doc("The symbol whose cards offer the power.")]
    power: Annotated[str, doc("`joker`, `switch`, `extension` or `double-station`.")]
    description: Annotated[str, doc("What it allows, for a person.")]
    name: Annotated[str, doc("The power's name, for a person.")]


class NextStationTurn(Shape, frozen=True):
    """What every seat is asked to answer."""

    number: Annotated[int, doc("Its place in the round, from 1.")]
    cards: Annotated[tuple[str, ...], doc("One card id, or `street-switch` and then the card that came with it.")]
    symbol: Annotated[str | None, doc("The symbol to reach. Null on a joker.")]
    may_branch: Annotated[bool, doc("Whether a switch lets a tunnel leave from any station of the line.")]
    special_power: Annotated[str | None, doc("The special station's power, when this card offers it.")]
    ends_round: Annotated[bool, doc("Whether this is the fifth metro card, and so the round's last turn.")]
    prompt: Annotated[str, doc("What the turn asks, for a person.")]
    card_names: Annotated[tuple[str, ...], doc("The name of each of `cards`, for a person.")]


class NextStationView(View, frozen=True):
    """A game of Next Station Tokyo or London."""

    sheet: Annotated[NextStationSheet, doc("The map. It never changes during a match.")]
    round: Annotated[int, doc("From 1 to 4. It is 0 before the first round.")]
    turn: Annotated[NextStationTurn | None, doc("The current turn. Null before a round's first card and at the end.")]
    cards_revealed: Annotated[tuple[str, ...], doc("This round's cards so far, in order.")]
    cards_to_come: Annotated[tuple[str, ...], doc("This round's unseen cards, sorted by id. Their order is secret.")]
    objectives: Annotated[tuple[NextStationObjective, ...], doc("The two objectives, or none.")]
    pencil_powers: Annotated[tuple[NextStationPencilPower, ...], doc("Each pencil's power, or none.")]
    special_stations: Annotated[tuple[NextStationSpecialStation, ...], doc("One for each round so far, or none.")]
    seats: Annotated[tuple[NextStationSeat, ...], doc("Every seat's sheet, in seat order.")]
    answered: Annotated[tuple[int, ...], doc("The seats that have sealed an answer to this turn.")]
    sealed_answers: Annotated[
        tuple[NextStationAnswer, ...], doc("The sealed answers that the viewer may see. A player sees only their own.")
    ]
    solo_rank: Annotated[int | None, doc("From 1 to 6, the best, once a solo London game is played out.")]
