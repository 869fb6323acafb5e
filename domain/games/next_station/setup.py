"""What a match is created with: its options, and a deal that fixes some of the chance."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Annotated

from msgspec.structs import asdict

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
from domain.refusal import invalid, quoted
from domain.shape import Form, doc

# The labels of the decks. Records are verified against them, so they never change.
PENCIL_DECK = "pencils"
OBJECTIVE_DECK = "objectives"
POWER_HOLDER_DECK = "power-pencils"
PENCIL_POWER_DECK = "pencil-powers"
SPECIAL_SYMBOL_DECK = "special-symbols"
SPECIAL_POWER_DECK = "special-powers"


def round_deck(number: int) -> str:
    return f"round-{number}"


class NextStationPowers(StrEnum):
    """Where powers come from: nowhere, the pencils, or each round's special station."""

    NONE = "NONE"
    PENCILS = "PENCILS"
    SPECIAL_STATIONS = "SPECIAL_STATIONS"


class NextStationOptions(Form, frozen=True):
    """How a game of Next Station is played."""

    objectives: Annotated[bool, doc("Play with two shared objectives, worth 10 points each.")] = False
    powers: Annotated[NextStationPowers, doc("Which powers are in play.")] = NextStationPowers.NONE
    same_pencils: Annotated[bool, doc("Every seat draws the colours in the same order.")] = False
    sheet: Annotated[str | None, doc("The id of a sheet that the host offers. By default, the city's own.")] = None


class NextStationPowerDeal(Form, frozen=True):
    """The power of each pencil: `joker`, `switch`, `double-draw` or `double-station`. The rest are shuffled."""

    blue: Annotated[str | None, doc("The blue pencil's power.")] = None
    brown: Annotated[str | None, doc("The brown pencil's power, in Tokyo.")] = None
    green: Annotated[str | None, doc("The green pencil's power, in London.")] = None
    pink: Annotated[str | None, doc("The pink pencil's power.")] = None
    purple: Annotated[str | None, doc("The purple pencil's power.")] = None
    red: Annotated[str | None, doc("Another name for `pink`.")] = None


class NextStationSpecialDeal(Form, frozen=True):
    """One round's special station."""

    symbol: Annotated[str, doc("`circle`, `triangle`, `square` or `pentagon`.")]
    power: Annotated[str, doc("`joker`, `switch`, `extension` or `double-station`.")]


class NextStationDeal(Form, frozen=True):
    """The parts of the chance to fix. Any list may stop early, and the rest is shuffled."""

    pencils: Annotated[tuple[str, ...], doc("Seat 0's pencils, round by round.")] = ()
    rounds: Annotated[tuple[tuple[str, ...], ...], doc("For each round, card ids from the top of the deck.")] = ()
    objectives: Annotated[tuple[str, ...], doc("Two objective ids. Needs the `objectives` option.")] = ()
    powers: Annotated[NextStationPowerDeal | None, doc("Needs the `powers` option `PENCILS`.")] = None
    special_stations: Annotated[
        tuple[NextStationSpecialDeal, ...], doc("One for each round. Needs the `powers` option `SPECIAL_STATIONS`.")
    ] = ()


def script(city: str, options: NextStationOptions, deal: NextStationDeal) -> Script:
    powers = {
        pencil: power for pencil, power in asdict(deal.powers or NextStationPowerDeal()).items() if power is not None
    }
    specials = deal.special_stations
    if deal.objectives and not options.objectives:
        raise invalid("The deal has `objectives`, but the `objectives` option is off.")
    if powers and options.powers is not NextStationPowers.PENCILS:
        raise invalid("The deal has `powers`, but the `powers` option is not PENCILS.")
    if specials and options.powers is not NextStationPowers.SPECIAL_STATIONS:
        raise invalid("The deal has `specialStations`, but the `powers` option is not SPECIAL_STATIONS.")
    if len(deal.objectives) > 2:
        raise invalid(f"The deal has {len(deal.objectives)} `objectives`, and a game has 2.")
    if len(deal.rounds) > ROUNDS:
        raise invalid(f"The deal has {len(deal.rounds)} `rounds`, and a game has {ROUNDS}.")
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
            raise invalid(f"The deal has {quoted(card)} in {field}. Choose from {', '.join(deck)}.")
        if card in cards:
            raise invalid(f"The deal has {card} twice in {field}.")
        cards.append(card)
    return cards
