"""The consent pages."""

ROWS = {}
