"""Handles, passwords, and what a player may do with their own account."""
