"""The keys that Next Station's events store. NEVER CHANGE A VALUE HERE: records hash them, and clients read them.

They look like English because format 1 stored them so. What people read is in `wording`, and is free to change.
"""

# The names of bonuses, and of their score lines.
INTERCHANGES = "Interchanges"
STAMPS = "Stamps"
LOOP_PENALTY = "Loop penalty"
TOURIST_SITES = "Tourist sites"
OBJECTIVES = "Objectives"

LINE_SUFFIX = " line"


def line(pencil: str) -> str:
    """The name of the score line for what one pencil drew."""
    return pencil.title() + LINE_SUFFIX
