"""Invitations, rematches and quick matches."""

ROWS = {}
