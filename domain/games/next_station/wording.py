"""What people read for each stored key of `keys`. Any of it may be reworded."""

from domain.games.next_station import keys

_BONUSES = {
    keys.INTERCHANGES: "Interchanges",
    keys.STAMPS: "Stamps",
    keys.LOOP_PENALTY: "Loop penalty",
    keys.TOURIST_SITES: "Tourist sites",
    keys.OBJECTIVES: "Objectives",
}


def score_line_name(key: str) -> str:
    """A key that is not known here is shown as it is."""
    if key.endswith(keys.LINE_SUFFIX):
        pencil = key.removesuffix(keys.LINE_SUFFIX)
        return f"{pencil} line"
    return _BONUSES.get(key, key)
