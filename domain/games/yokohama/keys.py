"""The keys that Yokohama's events store. NEVER CHANGE A VALUE HERE: records hash them, and clients read them.

They look like English because format 1 stored them so. What people read is in `wording`, and is free to change.
"""

from domain.games.yokohama.terms import Step

# The names of score lines.
PLAY = "Play"
CHURCH = "Church"
CUSTOMS = "Customs"
TECHNOLOGY = "Technology"
FLAGS = "Flags"
AGENTS = "Foreign agents"
IMPORTS = "Imports"
YEN = "Yen"
GOODS = "Goods"

# The `words` of a Says fact. `{}` stands for a number, or for an id as `spelt` gives it.
BEGINS_TURN = "is to play in round {}"
ENDS_TURN = "ends the turn"
REACHES_FAITH = "reaches {} faith"
USES_TECHNOLOGY = "uses the {}"
LEAVES_ASSISTANT = "leaves an assistant behind"
LIFTS_FROM_HAND = "chooses an assistant from the hand"
LIFTS_FROM_TILE = "chooses an assistant from {}"
DECLINES = {
    Step.RECALL: "leaves assistants in the city",
    Step.EXCHANGE: "leaves exchanges unused",
    Step.ORDERS: "declines an order",
    Step.TECHNOLOGY: "declines a technology",
    Step.CHURCH: "declines a Church space",
    Step.CUSTOMS: "declines a Customs space",
    Step.TOKEN: "leaves the five-power token",
    Step.BUILD: "builds nothing",
    Step.RECOVER: "leaves no assistant behind",
    Step.WAREHOUSE: "leaves warehouse takes unused",
    Step.LIFT: "leaves assistant moves unused",
}


def spelt(id: str) -> str:
    """The id of a tile or a technology, as it stands in a key."""
    return id.replace("-", " ").title()


def id_of(spelling: str) -> str:
    """The inverse of `spelt`."""
    return spelling.replace(" ", "-").lower()


def split(words: str) -> tuple[str, str]:
    """The key that a Says fact stores, and what stands for its `{}`, if it has one."""
    if words != LIFTS_FROM_HAND:
        for key in (BEGINS_TURN, REACHES_FAITH, USES_TECHNOLOGY, LIFTS_FROM_TILE):
            before, _, after = key.partition("{}")
            if words.startswith(before) and words.endswith(after):
                return key, words.removeprefix(before).removesuffix(after)
    return words, ""
