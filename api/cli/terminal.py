"""Users' text on a terminal."""

import sys
import unicodedata


def printable(text: str) -> str:
    """No escape sequence gets through, and no character that the terminal's encoding lacks stops the command."""
    plain = "".join("?" if unicodedata.category(char) == "Cc" else char for char in text)
    encoding = sys.stdout.encoding or "utf-8"
    return plain.encode(encoding, "replace").decode(encoding)
