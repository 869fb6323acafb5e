"""Builds a match as it is before its first event."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from domain.canonical import canonical, digest
from domain.chance import commitment
from domain.game import Game
from domain.match import fair_terms, seating
from domain.match.fold import blank
from domain.match.state import MatchState
from domain.match.terms import Secret, Terms
from domain.policy import POLICY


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
    if "policy" not in terms and _policy_matters(settled):
        settled = replace(settled, policy=POLICY)
    seating.check_invited(settled)
    match = blank(game, settled, Secret(seed), components)
    match.secret = Secret(seed, deal=deal or None, script=seating.script_of(game, match.initial, deal))
    fair_terms.check_terms(match)
    return match


def _policy_matters(terms: Terms) -> bool:
    """Any other match goes the same way under every policy. It names none, so older verifiers read its record."""
    return bool(terms.clock or terms.tournament or terms.has_chosen_referee)


@lru_cache(maxsize=256)
def _pinned(components: bytes) -> tuple[str, bytes]:
    """The hash of the components, and the canonical bytes that it covers."""
    spelt = canonical(components)
    return digest(spelt), spelt
