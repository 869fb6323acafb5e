"""An invite's code is a signature over the tournament and the invite's serial number, so nothing stores it."""

import hmac
import re
from typing import NamedTuple

from domain.language import _
from domain.refusal import Code, Refusal
from services.signing.store_secrets import StoreSecret, StoreSecrets

_CODE = re.compile(r"(?:.*/)?([0-9a-f]{20})-([0-9]{1,9})-([0-9a-f]{24})/?")


class InviteCode(NamedTuple):
    tournament: str
    serial: int
    is_current: bool
    """False if the store's secret has been rotated since it was signed."""


def write_code(secret: StoreSecret, tournament: str, serial: int) -> str:
    return f"{tournament}-{serial}-{_signature(secret, tournament, serial)}"


def read_code(secrets: StoreSecrets, typed: str) -> InviteCode:
    """Takes the code, or the whole link. Raises NOT_FOUND unless this server signed it."""
    if found := _CODE.fullmatch("".join(typed.lower().split())):
        tournament, serial = found[1], int(found[2])
        for secret in secrets.all:
            if hmac.compare_digest(found[3], _signature(secret, tournament, serial)):
                return InviteCode(tournament, serial, secret == secrets.current)
    raise Refusal(
        Code.NOT_FOUND, _("That is not an invite of this server. Check that it was copied whole."), key="no-such-invite"
    )


def _signature(secret: StoreSecret, tournament: str, serial: int) -> str:
    return hmac.digest(secret.text.encode(), f"invite/{tournament}/{serial}".encode(), "sha256").hex()[:24]
