"""Builds a match as it is before its first event."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from domain.canonical import canonical, digest
from domain.chance import commitment
from domain.game import Game
from domain.match import fair_terms, seating
from domain.match.fold import blank
from domain.match.state import MatchState
from domain.match.terms import Secret, Terms


def new_match(
    game: Game[Any],
    *,
    id: str,
    seats: int,
    seed: str,
    options: Mapping[str, Any] | None = None,
    deal: dict[str, Any] | None = None,
    **terms: Any,
) -> MatchState:
    """A match with no event yet, ready for `seating.create`. It refuses bad seats, options or a bad deal.

    Further keywords are fields of `Terms`.
    """
    seating.check_seats(game, seats)
    chosen = seating.read_options(game, options)
    components_hash, components = _pinned(game.components(chosen))
    settled = Terms(
        id=id,
        game=game.id,
        rules_version=game.rules_version,
        seats=seats,
        options=seating.spelt_out(chosen),
        components=components_hash,
        commitment=commitment(seed),
        scripted=bool(deal),
        cooperative=game.cooperative,
        **terms,
    )
    seating.check_invited(settled)
    match = blank(game, settled, Secret(seed), components)
    match.secret = Secret(seed, deal=deal or None, script=seating.script_of(game, match.initial, deal))
    fair_terms.check_terms(match)
    return match


@lru_cache(maxsize=256)
def _pinned(components: bytes) -> tuple[str, bytes]:
    """The hash of the components, and the canonical bytes that it covers."""
    spelt = canonical(components)
    return digest(spelt), spelt
