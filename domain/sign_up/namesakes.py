"""Finds names that people would take for one another."""

from domain.sign_up.cells import folded, is_wide


def likeness(name: str) -> str:
    """The same for names that differ only in letter case, accents, punctuation or the order of their words."""
    spaced = "".join(char if char.isalnum() else " " for char in folded(name).replace("'", "").replace("’", ""))
    parts = spaced.split()
    # Chinese, Japanese and Korean names are written with or without a space.
    return ("".join(parts) if all(map(is_wide, parts)) else " ".join(sorted(parts))) or name
