"""All that a game needs. docs/add-a-game.md shows how to write one."""

from domain.chance import Chance, Script, commitment
from domain.game import (
    ALL_SEEING,
    SPECTATOR,
    Event,
    Game,
    LegalMove,
    MoveDetails,
    NoChoice,
    Result,
    ScoreLine,
    Shown,
    Standing,
    View,
    Viewer,
    who,
)
from domain.refusal import Code, Refusal, forbidden, illegal, invalid, quoted, wrong_status
from domain.shape import Form, Shape, doc

__all__ = [
    "ALL_SEEING",
    "SPECTATOR",
    "Chance",
    "Code",
    "Event",
    "Form",
    "Game",
    "LegalMove",
    "MoveDetails",
    "NoChoice",
    "Refusal",
    "Result",
    "ScoreLine",
    "Script",
    "Shape",
    "Shown",
    "Standing",
    "View",
    "Viewer",
    "commitment",
    "doc",
    "forbidden",
    "illegal",
    "invalid",
    "quoted",
    "who",
    "wrong_status",
]
