"""Relay's `node(id:)`. It has no REST route, since it only stands for one of three other queries."""

from api.operation import Kind, MatchId, Operation
from api.operations import OPERATIONS
from api.reach import Reach
from domain.refusal import Code, Refusal, quoted
from domain.shape import Shape
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope

_QUERIES = {each.name: each for each in OPERATIONS if each.kind is Kind.QUERY}
_LOOKUPS = (_QUERIES["match"], _QUERIES["tournament"], _QUERIES["player"])

NODE_TYPES = tuple(each.output for each in _LOOKUPS)


class Node(Shape, frozen=True):
    """Something that `node` can fetch again by its id."""


async def node(app: Services, caller: Caller, id: MatchId) -> Node:
    """The match, tournament or player with this id, just as `match`, `tournament` or `player` gives it."""
    for lookup in _LOOKUPS:
        match_id = id if lookup.reach.is_about_a_match else None
        admitted = lookup.reach.admit(caller, lookup.scopes, writes=False, match_id=match_id)
        try:
            found: Node = await lookup.handler(app, admitted, id)
        except Refusal as refusal:
            if refusal.code is not Code.NOT_FOUND:
                raise
        else:
            return found
    raise Refusal(Code.NOT_FOUND, f"There is no match, tournament or player {quoted(id)}.", key="no-node")


# It lets through each token that any of the lookups would, and each lookup then applies its own rules.
NODE = Operation(node, Kind.QUERY, "GET /graphql", Reach.WATCH_MATCH, tuple(Scope), status=200, name=None)
