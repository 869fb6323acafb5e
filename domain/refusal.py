"""The one way to say no: a stable code for programs and a sentence for people."""

from enum import StrEnum
from typing import NamedTuple


class Code(StrEnum):
    """Why a request was refused."""

    UNAUTHENTICATED = "UNAUTHENTICATED"
    FORBIDDEN = "FORBIDDEN"
    NOT_FOUND = "NOT_FOUND"
    METHOD_NOT_ALLOWED = "METHOD_NOT_ALLOWED"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    STALE_DECISION = "STALE_DECISION"
    MATCH_FULL = "MATCH_FULL"
    TOURNAMENT_FULL = "TOURNAMENT_FULL"
    UNDO_NOT_ALLOWED = "UNDO_NOT_ALLOWED"
    ALREADY_JOINED = "ALREADY_JOINED"
    WRONG_STATUS = "WRONG_STATUS"
    LIMIT_REACHED = "LIMIT_REACHED"
    TOO_LARGE = "TOO_LARGE"
    ILLEGAL_MOVE = "ILLEGAL_MOVE"
    INVALID_INPUT = "INVALID_INPUT"
    RATE_LIMITED = "RATE_LIMITED"
    INTERNAL = "INTERNAL"
    UNAVAILABLE = "UNAVAILABLE"
    RELOAD_REQUIRED = "RELOAD_REQUIRED"
    HANDLE_TAKEN = "HANDLE_TAKEN"


class Argument(NamedTuple):
    """The part of a request that cannot be used, so that a client can name it in its own words."""

    field: str | None = None
    least: float | None = None
    most: float | None = None


class Refusal(Exception):
    """A request that changes nothing. The reason names only what the caller may see."""

    def __init__(
        self,
        code: Code,
        reason: str,
        rule: str | None = None,
        retry_after: int | None = None,
        *,
        key: str | None = None,
        argument: Argument | None = None,
    ) -> None:
        """`retry_after` is the number of seconds until the same request may succeed, where that is known.

        `key` names the cause in every language and release, such as `no-guide`. It defaults to the rule or the code.
        """
        super().__init__(code, reason, rule, retry_after)
        self.code = code
        self.reason = reason
        self.rule = rule
        self.retry_after = retry_after
        self.argument = argument or Argument()
        self.key = key or rule or code.lower().replace("_", "-")

    def __str__(self) -> str:
        return self.reason


def illegal(rule: str, reason: str, *, key: str | None = None) -> Refusal:
    return Refusal(Code.ILLEGAL_MOVE, reason, rule, key=key)


def invalid(reason: str, *, key: str | None = None, argument: Argument | None = None) -> Refusal:
    return Refusal(Code.INVALID_INPUT, reason, key=key, argument=argument)


def forbidden(reason: str, *, key: str | None = None) -> Refusal:
    return Refusal(Code.FORBIDDEN, reason, key=key)


def wrong_status(reason: str, *, key: str | None = None) -> Refusal:
    return Refusal(Code.WRONG_STATUS, reason, key=key)


def quoted(text: str) -> str:
    """Users' text, made short and printable for a reason."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
