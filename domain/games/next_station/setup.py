"""What a match is created with: its options, and a deal that fixes some of the chance."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from domain.chance import Script
from domain.games.next_station.pieces import (
    CARDS,
    OBJECTIVES,
    PENCIL_POWERS,
    PENCILS,
    ROUNDS,
    SPECIAL_POWERS,
    SYMBOLS,
    pencil_id,
    piece_id,
)
from domain.language import N_
from domain.refusal import invalid, quoted
from domain.shape import Form, doc

# The labels of the decks. Records are verified against them, so they never change.
PENCIL_DECK = "pencils"
OBJECTIVE_DECK = "objectives"
POWER_HOLDER_DECK = "power-pencils"
PENCIL_POWER_DECK = "pencil-powers"
SPECIAL_SYMBOL_DECK = "special-symbols"
SPECIAL_POWER_DECK = "special-powers"

# A deal is stored as it was sent, so it may not be padded.
Id = Annotated[str, Meta(max_length=60)]
PowerOfPencil = Annotated[dict[Id, Id | None], Meta(max_length=10)]


def round_deck(number: int) -> str:
    return f"round-{number}"


class NextStationPowers(StrEnum):
    """Where powers come from: nowhere, the pencils, or each round's special station."""

    NONE = "NONE"
    PENCILS = "PENCILS"
    SPECIAL_STATIONS = "SPECIAL_STATIONS"


class NextStationOptions(Form, frozen=True):
    """How a game of Next Station is played."""

    objectives: Annotated[bool, doc(N_("Play with two shared objectives, worth 10 points each."))] = False
    powers: Annotated[NextStationPowers, doc(N_("Which powers are in play."))] = NextStationPowers.NONE
    same_pencils: Annotated[bool, doc(N_("Every seat draws the colours in the same order."))] = False
    sheet: Annotated[str | None, doc(N_("The id of a sheet that the host offers. By default, the city's own."))] = None

    def __post_init__(self) -> None:
        # Options are stored and shown in the lobby, where one sheet must have one spelling.
        force_setattr(self, "sheet", piece_id(self.sheet or "") or None)


class NextStationSpecialDeal(Form, frozen=True):
    """One round's special station."""

    symbol: Annotated[Id, doc("`circle`, `triangle`, `square` or `pentagon`.")]
    power: Annotated[Id, doc("`joker`, `switch`, `extension` or `double-station`.")]


class NextStationDeal(Form, frozen=True):
    """The parts of the chance to fix. Any list may stop early, and the rest is shuffled."""

    pencils: Annotated[tuple[Id, ...], doc("Seat 0's pencils, round by round.")] = ()
    rounds: Annotated[tuple[tuple[Id, ...], ...], doc("For each round, card ids from the top of the deck.")] = ()
    objectives: Annotated[tuple[Id, ...], doc("Two objective ids. Needs the `objectives` option.")] = ()
    powers: Annotated[PowerOfPencil | None, doc("Each pencil's power. Needs the `powers` option `PENCILS`.")] = None
    special_stations: Annotated[
        tuple[NextStationSpecialDeal, ...], doc("One for each round. Needs the `powers` option `SPECIAL_STATIONS`.")
    ] = ()


def script(city: str, options: NextStationOptions, deal: NextStationDeal) -> Script:
    # Sorted, because a record does not keep the order of an object's keys.
    powers = {pencil: power for pencil, power in sorted((deal.powers or {}).items()) if power is not None}
    specials = deal.special_stations
    if deal.objectives and not options.objectives:
        raise invalid("The deal has `objectives`, but the `objectives` option is off.", key="deal-needs-option")
    if powers and options.powers is not NextStationPowers.PENCILS:
        raise invalid("The deal has `powers`, but the `powers` option is not PENCILS.", key="deal-needs-option")
    if specials and options.powers is not NextStationPowers.SPECIAL_STATIONS:
        raise invalid(
            "The deal has `specialStations`, but the `powers` option is not SPECIAL_STATIONS.", key="deal-needs-option"
        )
    if len(deal.objectives) > 2:
        raise invalid(f"The deal has {len(deal.objectives)} `objectives`, and a game has 2.", key="deal-too-long")
    if len(deal.rounds) > ROUNDS:
        raise invalid(f"The deal has {len(deal.rounds)} `rounds`, and a game has {ROUNDS}.", key="deal-too-long")
    decks = {
        PENCIL_DECK: _top("`pencils`", map(pencil_id, deal.pencils), PENCILS[city]),
        OBJECTIVE_DECK: _top("`objectives`", deal.objectives, OBJECTIVES[city]),
        POWER_HOLDER_DECK: _top("`powers`", map(pencil_id, powers), PENCILS[city]),
        PENCIL_POWER_DECK: _top("`powers`", powers.values(), PENCIL_POWERS),
        SPECIAL_SYMBOL_DECK: _top("`specialStations`", (special.symbol for special in specials), SYMBOLS),
        SPECIAL_POWER_DECK: _top("`specialStations`", (special.power for special in specials), SPECIAL_POWERS),
        **{round_deck(n): _top(f"round {n} of `rounds`", cards, CARDS) for n, cards in enumerate(deal.rounds, 1)},
    }
    return {label: cards for label, cards in decks.items() if cards}


def _top(field: str, typed: Iterable[str], deck: Collection[str]) -> list[str]:
    cards: list[str] = []
    for card in map(piece_id, typed):
        if card not in deck:
            raise invalid(
                f"The deal has {quoted(card)} in {field}. Choose from {', '.join(deck)}.", key="deal-unknown-card"
            )
        if card in cards:
            raise invalid(f"The deal has {card} twice in {field}.", key="deal-repeats-card")
        cards.append(card)
    return cards
