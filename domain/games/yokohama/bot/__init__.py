"""The stronger bot. It reads only the view and the listed moves of its own seat."""
