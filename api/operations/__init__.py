"""Every operation. Importing a module registers its own."""

from api.operation import OPERATIONS
from api.operations import audit, games, matches, players, rulings

__all__ = ["OPERATIONS", "audit", "games", "matches", "players", "rulings"]
