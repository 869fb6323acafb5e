"""Relay's `node(id:)`. It has no REST route, since it only stands for one of three other queries."""

from collections.abc import Iterable

from api.operation import Kind, MatchId, Operation
from api.reach import Reach
from domain.refusal import Code, Refusal, quoted
from domain.shape import Shape
from services.bootstrap import Services
from services.matches.shapes import Match
from services.players.caller import Caller
from services.players.names import Player
from services.players.scopes import Scope
from services.tournaments.shapes import Tournament

NODE_QUERIES: dict[type, str] = {Match: "match", Tournament: "tournament", Player: "player"}
"""The types that are a Node, each with the query that finds one by its `id`."""


class Node(Shape, frozen=True):
    """Something that `node` can fetch again by its id."""


def with_node(operations: Iterable[Operation]) -> list[Operation]:
    """The operations, and a `node` that calls those very ones, with whatever wraps their handlers."""
    by_id = {each.id: each for each in operations}

    async def node(app: Services, caller: Caller, id: MatchId) -> Node:
        """The match, tournament or player with this id, just as `match`, `tournament` or `player` gives it."""
        for name in NODE_QUERIES.values():
            if found := await _find(by_id[name], app, caller, id):
                return found
        raise Refusal(Code.NOT_FOUND, f"There is no match, tournament or player {quoted(id)}.", key="no-node")

    # This reach and these scopes let each token through that any of the queries would. `_find` then applies theirs.
    added = Operation(node, Kind.QUERY, "GET /graphql", Reach.WATCH_MATCH, tuple(Scope), status=200, name=None)
    return [*by_id.values(), added]


async def _find(query: Operation, app: Services, caller: Caller, id: str) -> Node | None:
    match_id = id if query.reach.is_about_a_match else None
    admitted = query.reach.admit(caller, query.scopes, writes=False, match_id=match_id)
    try:
        found: Node = await query.handler(app, admitted, id=id)
    except Refusal as refusal:
        if refusal.code is not Code.NOT_FOUND:
            raise
        return None
    return found
