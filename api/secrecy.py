"""How secret a reply is, which decides whether it may be compressed and whether a browser may keep it.

Compression shortens what repeats. Someone who can put text into a reply and see its length can therefore guess at a
secret in that reply, piece by piece (BREACH). Nearly every reply has a stranger's text in it, such as a name. So only
a reply with no secret is compressed, and an operation that is not listed here counts as giving a credential.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextvars import ContextVar
from copy import copy
from enum import IntEnum
from typing import Any

from msgspec import Struct

from api.operation import Kind, Operation
from domain.match.state import MatchState
from services.bootstrap import Services
from services.players.caller import Caller


class Secrecy(IntEnum):
    PUBLIC = 0
    """It holds no secret. It may be compressed, and the caller's browser may keep it."""
    PERSONAL = 1
    """It may hold what only the caller may see, such as a hand of cards. The caller's browser may keep it."""
    CREDENTIAL = 2
    """It may hold something that gives access, such as a token or an invite code. Nothing may keep it."""


noted: ContextVar[list[Secrecy] | None] = ContextVar("noted", default=None)
"""The secrecy of each reply that has gone into this HTTP response. It is None where nothing asks for that."""


class _Answer(Struct):
    """One call of a query, with its reply."""

    app: Services
    caller: Caller
    arguments: Mapping[str, Any]
    reply: Any

    async def match(self, id: str) -> MatchState | None:
        """The query has just read it, so it comes from the cache."""
        return await self.app.repository.readable(id, version=1)


async def _public(_: _Answer) -> Secrecy:
    return Secrecy.PUBLIC


async def _personal(_: _Answer) -> Secrecy:
    return Secrecy.PERSONAL


async def _of_view(answer: _Answer) -> Secrecy:
    """A seat's Match has no secret while the game shows that seat exactly what it shows a spectator."""
    shown = answer.reply
    match = await answer.match(answer.arguments["id"])
    if match is None or match.terms.private:
        return Secrecy.CREDENTIAL
    if _sees_no_secret(answer.caller, match):
        return Secrecy.PUBLIC
    if shown.version != match.version:
        return Secrecy.PERSONAL
    spectators = await answer.app.presenter.match(match, None)
    return Secrecy.PUBLIC if shown.view == spectators.view else Secrecy.PERSONAL


async def _of_events(answer: _Answer) -> Secrecy:
    match = await answer.match(answer.arguments["match_id"])
    is_public = match and not match.terms.private and _sees_no_secret(answer.caller, match)
    return Secrecy.PUBLIC if is_public else Secrecy.PERSONAL


async def _of_record(answer: _Answer) -> Secrecy:
    """A private match's invite code follows from a salt in its record."""
    match = await answer.match(answer.arguments["match_id"])
    return Secrecy.PUBLIC if match and not match.terms.private else Secrecy.CREDENTIAL


async def _of_match_list(answer: _Answer) -> Secrecy:
    return Secrecy.PERSONAL if any(edge.node.private for edge in answer.reply.edges) else Secrecy.PUBLIC


async def _of_tournament(answer: _Answer) -> Secrecy:
    """Whoever knows the id of a private tournament can read it."""
    return Secrecy.PERSONAL if answer.reply.private else Secrecy.PUBLIC


def _sees_no_secret(caller: Caller, match: MatchState) -> bool:
    sees_shared_deal = match.embargoed and match.is_referee(caller.player)
    return match.opened or (match.seat_of(caller.player) is None and not sees_shared_deal)


RULES: dict[str, Callable[[_Answer], Awaitable[Secrecy]]] = {
    "match": _of_view,
    "matchAt": _of_view,
    "events": _of_events,
    "log": _of_events,
    "scoreHistory": _of_events,
    "record": _of_record,
    "myMatches": _of_match_list,
    "liveMatches": _of_match_list,
    "tournament": _of_tournament,
    "challengeLeaderboard": _public,
    "games": _public,
    "leaderboard": _public,
    "matches": _public,
    "me": _public,
    "player": _public,
    "playerMatches": _public,
    "players": _public,
    "profile": _public,
    "ratingHistory": _public,
    "ratings": _public,
    "serverKeys": _public,
    "time": _public,
    "tournaments": _public,
    "blockedPlayers": _personal,
    "challenge": _personal,
    "chat": _personal,
    "looks": _personal,
    "matchRatings": _personal,
    "myInvitations": _personal,
    "myTournaments": _personal,
    "notices": _personal,
    "pairingsCsv": _personal,
    "presence": _personal,
    "previewTakeback": _personal,
    "standingsCsv": _personal,
    "tournamentDesk": _personal,
    "tournamentPlayerActions": _personal,
    "tournamentQrCode": _personal,
    "tournamentRole": _personal,
}
"""By the id of a query."""


def noting_secrecy(operations: Iterable[Operation]) -> list[Operation]:
    """Copies of the operations, which add the secrecy of each reply to `noted`."""
    return [operation if operation.kind is Kind.SUBSCRIPTION else _noting(operation) for operation in operations]


def _noting(operation: Operation) -> Operation:
    rule = RULES.get(operation.id)

    async def handler(app: Services, caller: Caller, /, **arguments: Any) -> Any:
        levels, secrecy = noted.get(), Secrecy.CREDENTIAL
        try:
            reply = await operation.handler(app, caller, **arguments)
            if rule and levels is not None:
                secrecy = await rule(_Answer(app, caller, arguments, reply))
            return reply
        finally:
            # A refusal keeps the highest level, because it may quote an argument.
            if levels is not None:
                levels.append(secrecy)

    noting = copy(operation)
    noting.handler = handler
    return noting
