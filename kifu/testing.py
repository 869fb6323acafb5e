"""Checks a game against the protocol, by seeded random play. docs/python-api.md lists the checks."""

from api.game_check import check_game
from services.authoring.checks.faults import CheckFailed
from services.authoring.checks.runner import Report

__all__ = ["CheckFailed", "Report", "check_game"]
