"""Lists page as Relay connections, in both APIs."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

import msgspec

from domain.refusal import invalid, quoted
from domain.shape import Shape, doc
from services import limits

END = 2**62
"""A cursor after every other, for lists that run backwards."""

First = Annotated[int, doc(f"How many to return, at most {limits.PAGE}.", ge=1, le=limits.PAGE)]
After = Annotated[str | None, doc("The `endCursor` of the page before.")]


class PageInfo(Shape, frozen=True):
    """Where a page stands in its list."""

    has_next_page: Annotated[bool, doc("Whether more follow.")]
    has_previous_page: Annotated[bool, doc("Whether this page was asked for with `after`.")]
    start_cursor: Annotated[str | None, doc("The cursor of the first edge.")]
    end_cursor: Annotated[str | None, doc("Send it as `after` for the next page.")]


@cache
def _edge_of(node: Any) -> Any:
    fields = [("cursor", Annotated[str, doc("Its place in the list.")]), ("node", Annotated[node, doc("The item.")])]
    about = {"__doc__": f"One {node.__name__} in a list."}
    return msgspec.defstruct(f"{node.__name__}Edge", fields, bases=(Shape,), frozen=True, namespace=about)


@cache
def connection_of(node: Any) -> Any:
    """The shape of a page of these."""
    fields = [
        ("edges", Annotated[tuple[_edge_of(node), ...], doc("The items, in order.")]),  # type: ignore[misc]
        ("page_info", Annotated[PageInfo, doc("How to get the next page.")]),
    ]
    about = {"__doc__": f"A page of {node.__name__} items."}
    return msgspec.defstruct(f"{node.__name__}Connection", fields, bases=(Shape,), frozen=True, namespace=about)


def page(node: Any, items: Sequence[tuple[int | str, Shape]], first: int, after: str | None) -> Shape:
    """`items` pairs cursors with nodes. Pass one more than `first` if there is one."""
    edges = tuple(_edge_of(node)(str(cursor), item) for cursor, item in items[:first])
    start, end = (edges[0].cursor, edges[-1].cursor) if edges else (None, None)
    connection: Shape = connection_of(node)(edges, PageInfo(len(items) > first, bool(after), start, end))
    return connection


def scanned_page(
    node: Any, items: Sequence[tuple[int | str, Shape]], after: str | None, *, resume_at: int | str | None
) -> Shape:
    """For a list that may stop before a page is full. `resume_at` is where it stopped, or None at the list's end."""
    whole: Any = page(node, items, len(items), after)
    if resume_at is not None:
        info = msgspec.structs.replace(whole.page_info, has_next_page=True, end_cursor=str(resume_at))
        whole = msgspec.structs.replace(whole, page_info=info)
    connection: Shape = whole
    return connection


def position(after: str | None, default: int = 0) -> int:
    """Read a cursor that is a number."""
    text = (after or "").strip()
    if not text:
        return default
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise invalid(f"{quoted(text)} is not a cursor of this list.", key="bad-cursor")
    return int(text)
