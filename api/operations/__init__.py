"""Every operation. Importing a module registers its own."""

from api.operation import OPERATIONS
from api.operations import (
    accounts,
    admin,
    audit,
    challenges,
    chat,
    games,
    matches,
    meeting,
    notices,
    oauth,
    organising,
    players,
    profiles,
    ratings,
    rulings,
    tournaments,
    webhooks,
)

__all__ = [
    "OPERATIONS",
    "accounts",
    "admin",
    "audit",
    "challenges",
    "chat",
    "games",
    "matches",
    "meeting",
    "notices",
    "oauth",
    "organising",
    "players",
    "profiles",
    "ratings",
    "rulings",
    "tournaments",
    "webhooks",
]
