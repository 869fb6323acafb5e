"""QR codes, as a path that a page can draw without loading an image."""

from functools import lru_cache
from itertools import groupby
from typing import Annotated

import segno

from domain.shape import Shape, doc

_MARGIN = 4
"""The blank modules that a scanner needs on each side."""


class TournamentQrCode(Shape, frozen=True):
    """An address as a QR code. Draw it black on white."""

    url: Annotated[str, doc("The address that it holds.")]
    size: Annotated[int, doc("Its width and height in modules, with the blank margin.")]
    path: Annotated[str, doc("The dark modules, as the `d` of an SVG path to fill. One unit is one module.")]


def qr_code(url: str) -> TournamentQrCode:
    rows = segno.make_qr(url, error="m", boost_error=False).matrix
    path = "".join(_dark_runs(row, y) for y, row in enumerate(rows, _MARGIN))
    return TournamentQrCode(url, len(rows) + 2 * _MARGIN, path)


public_qr_code = lru_cache(maxsize=256)(qr_code)
"""For an address with no secret in it."""


def _dark_runs(row: bytearray, y: int) -> str:
    runs, x = [], _MARGIN
    for is_dark, modules in groupby(row):
        width = len(list(modules))
        if is_dark:
            runs.append(f"M{x} {y}h{width}v1h-{width}z")
        x += width
    return "".join(runs)
