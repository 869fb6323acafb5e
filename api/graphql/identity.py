"""What keeps a normalising cache right. Apollo and Relay merge all objects that have one type and one `id`.

REST clients have no such cache, so these deprecations and added fields are GraphQL's alone.
"""

from collections.abc import Collection

_PRESENCE = "Any other reply with this match would wipe `connected` from a cache. Use the field `presence`."

DEPRECATED_ARGUMENTS = {
    ("match", "at"): "A cache takes the past view for the live match. Use `matchAt(id, version)`.",
    ("match", "seat"): "A cache takes that seat's view for the caller's own. Use `matchAt(id, seat)`.",
    ("match", "secrets"): "A cache takes the open view for the caller's own. Use `matchAt(id, secrets)`.",
    ("match", "presence"): _PRESENCE,
}
"""By root field and argument."""

DEPRECATED_FIELDS = {
    ("Inspection", "match"): "A cache takes it for the live match, secrets and all. Use `snapshot`.",
    ("Seat", "connected"): _PRESENCE,
}
"""By type and field."""


def is_of_a_game(shape: type) -> bool:
    """The `id` of a game's piece comes again in each match. Those of the server's own shapes are unique."""
    return shape.__module__.partition(".")[0] not in ("services", "api")


def key_for_id(taken: Collection[str]) -> str:
    """The name of the field that repeats a piece's `id`, given the names of its other fields."""
    name = "key"
    while name in taken:
        name = f"piece{name[0].upper()}{name[1:]}"
    return name


def why_not_id(key: str) -> str:
    return f"A cache merges the pieces of different matches that share an id. Use `{key}`."
