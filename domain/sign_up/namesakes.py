"""Finds names that people would take for one another."""

from domain.sign_up.cells import folded


def likeness(name: str) -> str:
    """The same for names that differ only in letter case, accents, punctuation or the order of their words."""
    spaced = "".join(char if char.isalnum() else " " for char in folded(name).replace("'", "").replace("’", ""))
    parts = spaced.split()
    # Chinese, Japanese and Korean names are written with or without a space.
    is_wide = all(part >= "ぁ" for part in parts)
    return ("".join(parts) if is_wide else " ".join(sorted(parts))) or name
