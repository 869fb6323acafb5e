"""What one seat has drawn, as bitmasks over a board."""

from typing import Self

import msgspec
from msgspec.structs import replace

from domain.games.next_station.board import Board, Tunnel


class Network(msgspec.Struct, frozen=True, gc=False):
    """The first four fields are sets of stations, and the rest are sets of guides."""

    earlier: tuple[int, ...] = ()
    """The stations of each finished line."""
    served: int = 0
    ends: int = 0
    doubled: int = 0
    line_guides: int = 0
    held: int = 0
    """Guides with a tunnel of any colour, the green loop included."""
    full: int = 0
    """Guides with a double track."""
    crossed: int = 0

    @classmethod
    def blank(cls, board: Board) -> Self:
        return cls(held=board.loop_guides, crossed=board.crossing_loop)

    def departing(self, station: int) -> Self:
        """With a new current line."""
        earlier = (*self.earlier, self.served) if self.served else ()
        return replace(self, earlier=earlier, served=station, ends=station, doubled=0, line_guides=0)

    def drawing(self, tunnel: Tunnel) -> "Network":
        # N6: the departure station is still an end after its first tunnel.
        ends = self.ends & ~tunnel.start_bit if self.line_guides else self.ends
        return Network(
            self.earlier,
            self.served | tunnel.end_bit,
            ends | tunnel.end_bit,
            self.doubled,
            self.line_guides | tunnel.guide_bit,
            self.held | tunnel.guide_bit,
            self.full | (self.held & tunnel.guide_bit),
            self.crossed | tunnel.crosses,
        )

    def doubling(self, station: int) -> Self:
        return replace(self, doubled=self.doubled | station)
