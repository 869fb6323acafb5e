"""What people read for each stored key of `keys`. Any of it may be reworded."""

from collections.abc import Callable

from domain.games.yokohama import keys
from domain.games.yokohama.terms import Step, title

SCORE_LINES = {
    keys.PLAY: "Play",
    keys.CHURCH: "Church",
    keys.CUSTOMS: "Customs",
    keys.TECHNOLOGY: "Technology",
    keys.FLAGS: "Flags",
    keys.AGENTS: "Foreign agents",
    keys.IMPORTS: "Imports",
    keys.YEN: "Yen",
    keys.GOODS: "Goods",
}

_PHRASES = {
    keys.ENDS_TURN: "ends the turn",
    keys.LEAVES_ASSISTANT: "leaves an assistant behind",
    keys.LIFTS_FROM_HAND: "chooses an assistant from the hand",
    keys.DECLINES[Step.RECALL]: "leaves assistants in the city",
    keys.DECLINES[Step.EXCHANGE]: "leaves exchanges unused",
    keys.DECLINES[Step.ORDERS]: "declines an order",
    keys.DECLINES[Step.TECHNOLOGY]: "declines a technology",
    keys.DECLINES[Step.CHURCH]: "declines a Church space",
    keys.DECLINES[Step.CUSTOMS]: "declines a Customs space",
    keys.DECLINES[Step.TOKEN]: "leaves the five-power token",
    keys.DECLINES[Step.BUILD]: "builds nothing",
    keys.DECLINES[Step.RECOVER]: "leaves no assistant behind",
    keys.DECLINES[Step.WAREHOUSE]: "leaves warehouse takes unused",
    keys.DECLINES[Step.LIFT]: "leaves assistant moves unused",
}

_PHRASES_WITH_A_VALUE: dict[str, Callable[[str], str]] = {
    keys.BEGINS_TURN: lambda number: f"is to play in round {number}",
    keys.REACHES_FAITH: lambda faith: f"reaches {faith} faith",
    keys.USES_TECHNOLOGY: lambda technology: f"uses the {title(keys.id_of(technology))}",
    keys.LIFTS_FROM_TILE: lambda tile: f"chooses an assistant from {title(keys.id_of(tile))}",
}


def phrase(key: str) -> str:
    """What a Says fact says, to follow the seat's name. A key that is not known here is shown as it is."""
    if key in _PHRASES:
        return _PHRASES[key]
    for pattern, word in _PHRASES_WITH_A_VALUE.items():
        before, _, after = pattern.partition("{}")
        if key.startswith(before) and key.endswith(after):
            return word(key.removeprefix(before).removesuffix(after))
    return key
