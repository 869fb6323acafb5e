"""Every operation. Importing a module registers its own."""

from api.operation import OPERATIONS
from api.operations import (
    audit,
    challenges,
    games,
    matches,
    organising,
    players,
    ratings,
    rulings,
    tournaments,
    webhooks,
)

__all__ = [
    "OPERATIONS",
    "audit",
    "challenges",
    "games",
    "matches",
    "organising",
    "players",
    "ratings",
    "rulings",
    "tournaments",
    "webhooks",
]
