"""All that a game needs. docs/add-a-game.md shows how to write one."""

from domain.chance import Chance, Script, commitment
from domain.earlier import Earlier
from domain.game import (
    ALL_SEEING,
    SPECTATOR,
    Event,
    EventPayload,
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
from domain.game_catalogue import Catalogue
from domain.language import N_, all_of, cached_by_language, one_of
from domain.refusal import Code, Refusal, forbidden, illegal, invalid, quoted, wrong_status
from domain.shape import Form, Shape, doc, union

__all__ = [
    "ALL_SEEING",
    "N_",
    "SPECTATOR",
    "Catalogue",
    "Chance",
    "Code",
    "Earlier",
    "Event",
    "EventPayload",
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
    "all_of",
    "cached_by_language",
    "commitment",
    "doc",
    "forbidden",
    "illegal",
    "invalid",
    "one_of",
    "quoted",
    "union",
    "who",
    "wrong_status",
]
