"""Creating a match, and taking and leaving its seats."""

from collections.abc import Mapping
from typing import Any

import msgspec

from domain import keys
from domain.forms import read_form
from domain.game import Game
from domain.match import events, moves
from domain.match.draft import Draft
from domain.match.terms import Bot, Status
from domain.refusal import Code, Refusal, forbidden, invalid, wrong_status


def check_seats(game: Game[Any], seats: int) -> None:
    if not game.min_seats <= seats <= game.max_seats:
        raise invalid(f"{game.name} takes {game.min_seats} to {game.max_seats} seats, not {seats}.")


def read_options(game: Game[Any], sent: Mapping[str, Any] | None) -> Any:
    return read_form(game.options_type, sent or {}, "the options")


def script_of(game: Game[Any], initial: Any, deal: Mapping[str, Any] | None) -> dict[str, tuple[str, ...]]:
    if not deal:
        return {}
    script = game.script(initial, read_form(game.deal_type, deal, "the deal"))
    return {deck: tuple(cards) for deck, cards in script.items()}


def spelt_out(options: Any) -> dict[str, Any]:
    """With every default, so that a later default cannot change a stored match."""
    return {
        field.encode_name: msgspec.to_builtins(getattr(options, field.name))
        for field in msgspec.structs.fields(options)
    }


def create(draft: Draft) -> None:
    draft.add(events.MatchCreated(draft.match.terms, draft.match.secret))


def join(draft: Draft, player: str, entropy: str = "", bot: Bot | None = None) -> None:
    match = draft.match
    if not bot and match.seat_of(player) is not None:
        raise Refusal(Code.ALREADY_JOINED, "You already have a seat in this match.")
    if None not in match.seats:
        raise Refusal(Code.MATCH_FULL, "Every seat in this match is taken.")
    if match.status is not Status.OPEN:
        raise wrong_status(f"The match is {match.status.lower()}.")
    if match.is_referee(player):
        raise forbidden("A referee of a match cannot play in it.")
    draft.add(events.PlayerJoined(match.seats.index(None), player, bot, entropy))
    if None not in match.seats:
        _start(draft)


def add_bot(draft: Draft, bot: Bot) -> None:
    if draft.match.seat_of(draft.actor) is None and not draft.match.is_referee(draft.actor):
        raise forbidden("Only a seated player or a referee may add a bot.")
    join(draft, bot.player, bot=bot)


def leave(draft: Draft) -> None:
    seat = draft.own_seat()
    if draft.match.status is not Status.OPEN:
        raise wrong_status("A seat can be left only before the start. After it, resign.")
    draft.add(events.PlayerLeft(seat))
    if not any(occupant and not occupant.bot for occupant in draft.match.seats):
        draft.add(events.MatchAborted(keys.EVERY_PLAYER_LEFT))


def _start(draft: Draft) -> None:
    match = draft.match
    draft.actor = None
    moves.note_rules(draft)
    setup = tuple(match.game.setup(match.play, match.chance()))
    draft.add(events.MatchStarted(no_setup=not setup))
    for event in setup:
        draft.add(event)
    for step in match.secret.opening:
        if step.move is None:
            moves.resign(draft, step.seat)
        else:
            moves.play(draft, step.seat, step.move)
