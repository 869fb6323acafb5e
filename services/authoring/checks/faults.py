"""How a check says that a game broke a promise of the protocol."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any


class Broken(Exception):
    """A check failed. Whoever plays the match turns it into a CheckFailed, which also says how to get there."""

    def __init__(self, check: str, reason: str, *, after: int | None = None) -> None:
        """`after` is the number of moves that lead to the fault, if it is not all that were played."""
        super().__init__(reason)
        self.check = check
        self.reason = reason
        self.after = after


class CheckFailed(AssertionError):
    """A game broke a promise. `check` names the check, and the other attributes reproduce the match."""

    def __init__(
        self,
        check: str,
        reason: str,
        *,
        seed: int | None = None,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        first_seat: int | None = None,
        moves: Sequence[tuple[int, str | None]] = (),
    ) -> None:
        """Each of `moves` is a seat and a notation, or None for a resignation. A fault of the types has no seed."""
        super().__init__(check, reason)
        self.check = check
        self.reason = reason
        self.seed = seed
        self.seats = seats
        self.options = dict(options or {})
        self.first_seat = first_seat
        self.moves = tuple(moves)

    def __str__(self) -> str:
        if self.seed is None:
            return f"{self.check}: {self.reason}"
        arguments = f"seats={self.seats}, seed={self.seed}"
        if self.options:
            arguments += f", options={self.options!r}"
        if self.first_seat is not None:
            arguments += f", first_seat={self.first_seat}"
        lines = [f"{self.check}: {self.reason}", "", "To reproduce it with kifu.engine:", ""]
        lines.append(f"    match = Match(game, {arguments})")
        for seat, move in self.moves:
            lines.append(f"    match.resign({seat})" if move is None else f"    match.play({seat}, {move!r})")
        return "\n".join(lines)


@contextmanager
def blaming(what: str, check: str = "exception") -> Iterator[None]:
    """Turn an exception of the game's code into a failed check that names its line."""
    try:
        yield
    except (Broken, CheckFailed):
        raise
    except Exception as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        place = f"in {last.name}, {Path(last.filename).name}:{last.lineno}"
        raise Broken(check, f"{what} raised {type(error).__name__}: {error} ({place})") from error
