"""Ratings: openskill's Bradley-Terry model with full pairing, one match at a time."""

from collections.abc import Sequence

import msgspec
from openskill.models import BradleyTerryFull

_MODEL = BradleyTerryFull()


class Skill(msgspec.Struct, frozen=True):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> float:
        """A level that the player is very likely above, so that one lucky win tops no leaderboard."""
        return self.mu - 3 * self.sigma


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Each seat's skill after a match."""
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    return [Skill(player.mu, player.sigma) for (player,) in _MODEL.rate(teams, ranks=[float(each) for each in ranks])]
