"""Accounts and sign-in."""

ROWS = {}
