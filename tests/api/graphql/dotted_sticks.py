"""An outside game whose pieces have ids, and whose author has not thought of caches. One type is called Node."""

from typing import Annotated

from kifu.game import Shape, View, doc
from tests.services.authoring.sticks import Sticks


class Node(Shape, frozen=True):
    """A stick."""

    id: Annotated[str, doc("Its name.")]


class Tune(Shape, frozen=True):
    """It has a `key` that means something else."""

    id: Annotated[int, doc("Its number.")]
    key: Annotated[str, doc("Such as C minor.")]


class DottedView(View, frozen=True):
    """A game of Sticks."""

    sticks: Annotated[tuple[Node, ...], doc("Those that are left.")]
    tune: Annotated[Tune, doc("What the band plays.")]


class DottedSticks(Sticks):
    id = "dotted-sticks"
    view_type = DottedView

    def view(self, state, viewer):
        return DottedView(tuple(Node(f"s{n}") for n in range(state.heap)), Tune(7, "C minor"))
