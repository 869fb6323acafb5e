"""Yokohama, for 2 to 4 players. docs/yokohama.md lists the rules that the code cites by number."""

from domain.games.yokohama.game import Yokohama

__all__ = ["Yokohama"]
