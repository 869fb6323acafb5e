"""Profiles, history and the admin's lists."""

ROWS = {}
