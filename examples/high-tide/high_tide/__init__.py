"""High Tide: launch the deepest boat that the dice will float."""

from high_tide.game import HighTide

__all__ = ["HighTide"]
