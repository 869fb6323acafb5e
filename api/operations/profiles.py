"""A player's profile and history."""
