"""Chat and notices."""

ROWS = {}
