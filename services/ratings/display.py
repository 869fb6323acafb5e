"""Ratings on the scale that people know from chess: a newcomer has 1500, and a match moves that by tens."""

from domain.tournament.ratings import Skill

_NEWCOMER = 1500
_POINTS_FOR_A_UNIT = 10


def rating(skill: Skill) -> int:
    """It rises with `Skill.rating`, so it never contradicts the leaderboard's order."""
    return round(_NEWCOMER + _POINTS_FOR_A_UNIT * skill.rating)


def change(before: Skill, after: Skill) -> int:
    """The model adds a little doubt before each match. Where that outweighs an easy win, the change is 0."""
    difference = rating(after) - rating(before)
    return max(difference, 0) if after.mu >= before.mu else difference
