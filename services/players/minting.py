"""Makes a token's secret, and the event that stands for it."""

import hmac
import secrets

from domain.canonical import digest
from services.players.account import TokenIssued
from services.players.caller import Caller

TOKEN_PREFIX = "kifu_"


def mint(player: str, by: Caller | None = None, *, at: int) -> tuple[str, TokenIssued]:
    """A token names its player, so checking one needs no index. A repeat by the same bearer mints the same one."""
    request = by.request if by and by.proof else None
    unguessable = hmac.digest(by.proof, request.encode(), "sha256") if by and request else secrets.token_bytes(24)
    secret = f"{TOKEN_PREFIX}{player}_{unguessable[:24].hex()}"
    hashed = digest(secret.encode())
    return secret, TokenIssued(token_id(hashed), hashed, at, request=request)


def token_id(hashed: str) -> str:
    return digest(hashed.encode())[:16]
