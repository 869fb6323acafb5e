"""Checks what a game says about one state: who acts, their moves, and the views."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

import msgspec

from domain.canonical import encode
from domain.chance import Chance
from domain.game import ALL_SEEING, SPECTATOR, Game, LegalMove, Viewer
from domain.match.difference import first_difference
from domain.refusal import Refusal
from services import limits
from services.authoring.checks.faults import Broken, blaming
from services.authoring.checks.tracing import TracedChance


def viewers(seats: int) -> list[Viewer]:
    return [*map(Viewer, range(seats)), SPECTATOR, ALL_SEEING]


def name_of(viewer: Viewer) -> str:
    if viewer.sees_all:
        return "ALL_SEEING"
    return "a spectator" if viewer.seat is None else f"seat {viewer.seat}"


def readings(game: Game[Any], state: Any, seats: int) -> bytes:
    """All that the protocol can read from a state, as JSON. States are compared by this, since they may hold caches."""
    return encode(
        {
            "view": [game.view(state, viewer) for viewer in viewers(seats)],
            "to_act": game.to_act(state),
            "legal_moves": [list(game.legal_moves(state, seat)) for seat in range(seats)],
            "progress_text": game.progress_text(game.view(state, SPECTATOR)),
            "scores": game.scores(state),
            "result": game.result(state),
        }
    )


def require_same(found: bytes, expected: bytes, check: str, reason: str) -> None:
    """Raise Broken if two JSON documents differ, and name the first field that does."""
    if found != expected:
        raise Broken(check, f"{reason}: {first_difference(msgspec.Raw(found), msgspec.Raw(expected))}.")


def require_type(value: object, declared: type, what: str) -> None:
    """msgspec checks no field when a struct is made, so this reads the value back as its declared type."""
    if type(value) is not declared:
        raise Broken("types", f"{what} is a {type(value).__name__}, and the game declares {declared.__name__}.")
    try:
        msgspec.json.decode(encode(value), type=declared)
    except (msgspec.MsgspecError, TypeError) as error:
        raise Broken("types", f"{what} does not fit {declared.__name__}: {error}.") from None


def check_views(game: Game[Any], state: Any, seats: int) -> None:
    """This holds for any state, also before the setup and in the middle of a move."""
    for viewer in viewers(seats):
        require_type(game.view(state, viewer), game.view_type, f"The view of {name_of(viewer)}")
    scores = game.scores(state)
    if len(scores) != seats or not all(isinstance(score, int) for score in scores):
        raise Broken("types", f"`scores` gave {scores!r}, not a whole number for each of {seats} seats.")


def check_turn(game: Game[Any], state: Any, seats: int, resigned: Collection[int]) -> None:
    """Between moves, either some seats are to act and just those have moves, or the game has a result."""
    to_act = game.to_act(state)
    staying = [seat for seat in range(seats) if seat not in resigned]
    if to_act != tuple(seat for seat in staying if seat in to_act):
        check = "resign" if set(to_act) & set(resigned) else "turns"
        raise Broken(check, f"`to_act` gave {to_act!r}. It must be a tuple of the seats {staying}, in rising order.")
    has_result = game.result(state) is not None
    if not to_act and not has_result:
        raise Broken("ending", "No seat is to act and there is no result, so the match is stuck.")
    if to_act and has_result:
        raise Broken("ending", f"There is a result, but `to_act` still gives {to_act}, so the match does not end.")
    for seat in range(seats):
        if bool(game.legal_moves(state, seat)) != (seat in to_act):
            fault = "is to act and has no legal move" if seat in to_act else "is not to act and has legal moves"
            raise Broken("moves", f"Seat {seat} {fault}.")


def check_listed(game: Game[Any], state: Any, seat: int, sample: Sequence[LegalMove], seed: str) -> None:
    """The sampled moves are well formed, accepted and previewed, and the default move is listed."""
    notations = [move.notation for move in game.legal_moves(state, seat)]
    if len(set(notations)) < len(notations):
        repeated = next(each for each in notations if notations.count(each) > 1)
        raise Broken("moves", f"Seat {seat} has two legal moves with the notation {repeated!r}.")
    if (default := game.default_move(state, seat)) not in notations:
        _require_listed(game, state, seat, default, notations, "The default move")
    for move in sample:
        what = f"Seat {seat}'s listed move {move.notation!r}"
        require_type(move.details, game.details_type, f"The `details` of {move.notation!r}")
        if not (isinstance(move.label, str) and 0 < len(move.notation) <= limits.MOVE):
            raise Broken("moves", f"{what} needs a label, and a notation of 1 to {limits.MOVE} characters.")
        with blaming(what, "moves"):
            if not game.decide(state, seat, move.notation, TracedChance(seed)):
                raise Broken("moves", f"{what} gives no event.")
            if (canonical := game.canonical(state, seat, move.notation)) != move.notation:
                raise Broken("moves", f"{what} is stored as {canonical!r}. List it so, or override `canonical`.")
        with blaming(f"The preview of seat {seat}'s move {move.notation!r}"):
            _check_preview(game, state, seat, move.notation)


def _check_preview(game: Game[Any], state: Any, seat: int, move: str) -> None:
    for event in game.preview(state, seat, move):
        if event.reveals:
            raise Broken("secrets", f"The preview of {move!r} includes {event.topic}, which reveals. Stop before it.")
        state = game.evolve(state, event)
    game.view(state, Viewer(seat))


def check_unlisted(game: Game[Any], state: Any, seat: int, texts: Collection[str]) -> None:
    """Each text is refused, or is another spelling of a listed move."""
    notations = {move.notation for move in game.legal_moves(state, seat)}
    for text in texts:
        if text in notations:
            continue
        with blaming(f"For seat {seat}'s unlisted move {text!r}, `decide` must raise a Refusal. It", "moves"):
            try:
                game.decide(state, seat, text, Chance(""))
            except Refusal:
                continue
        _require_listed(game, state, seat, text, notations, "`decide` accepts a move that")


def _require_listed(game: Game[Any], state: Any, seat: int, text: str, listed: Collection[str], what: str) -> None:
    try:
        if game.canonical(state, seat, text) in listed:
            return
    except Refusal:
        pass
    raise Broken("moves", f"{what} is not among seat {seat}'s legal moves: {text!r}.")


def check_bot(game: Game[Any], state: Any, seat: int, seed: int) -> None:
    moves = tuple(game.legal_moves(state, seat))
    with blaming("`strong_move`"):
        choice = game.strong_move(game.view(state, Viewer(seat)), seat, moves, Random(seed))
    _require_listed(game, state, seat, choice, [move.notation for move in moves], "The choice of `strong_move`")
