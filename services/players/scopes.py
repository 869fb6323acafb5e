"""What a token for an app may be used for."""

import re
from collections.abc import Iterable
from enum import StrEnum

from domain.language import N_
from domain.refusal import invalid, quoted


class Scope(StrEnum):
    READ = "read"
    PLAY = "play"
    CHAT = "chat"
    TOURNAMENTS = "tournaments"
    WEBHOOKS = "webhooks"


MEANINGS = {
    Scope.READ: N_("See all that you see in your games, your hidden cards too"),
    Scope.PLAY: N_("Start, join and play games as you, and see your hidden cards"),
    Scope.CHAT: N_("Read and write chat as you, and block players"),
    Scope.TOURNAMENTS: N_("Enter, organise and referee tournaments as you"),
    Scope.WEBHOOKS: N_("See, add and delete your webhooks"),
}
"""In the words that a player is asked to agree to."""


def read_scopes(sent: Iterable[str]) -> tuple[Scope, ...]:
    """Each scope once, in a fixed order. An item may hold several, with spaces or commas between."""
    named = {name for item in sent for name in re.findall(r"[^\s,]+", item.lower())}
    known = ", ".join(Scope)
    if unknown := named.difference(Scope):
        raise invalid(f"There is no scope {quoted(min(unknown))}. The scopes are {known}.", key="no-such-scope")
    if not named:
        raise invalid(f"Name at least one scope. The scopes are {known}.", key="no-scope-named")
    return tuple(scope for scope in Scope if scope in named)


def with_implied(scopes: Iterable[Scope]) -> frozenset[Scope]:
    """Nobody can play without reading."""
    given = frozenset(scopes)
    return given | {Scope.READ} if Scope.PLAY in given else given
