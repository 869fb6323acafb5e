"""Makes texts that look like moves, to find out whether a game accepts more than it lists."""

import re
from collections.abc import Sequence
from random import Random

NONSENSE = "no such move"


def near_misses(listed: Sequence[str], earlier: Sequence[str], random: Random) -> list[str]:
    """Nonsense, moves that were listed earlier or for other seats, and listed moves with one part changed."""
    texts = [random.choice(["", " ", NONSENSE, "0", "é♟"]), *random.sample(earlier, min(4, len(earlier)))]
    for move in (listed[0], listed[-1], random.choice(listed)):
        if numbers := list(re.finditer(r"\d+", move)):
            found = random.choice(numbers)
            value = int(found[0])
            for other in (value + 1, value - 1, random.choice([0, -value, 99])):
                texts.append(f"{move[: found.start()]}{other}{move[found.end() :]}")
    words = random.choice(listed).split() or [""]
    texts.append(" ".join(words[:-1]))
    texts.append(" ".join([*words[:-1], "x"]))
    texts.append(" ".join([*words, words[-1]]))
    return list(dict.fromkeys(texts))
