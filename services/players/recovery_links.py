"""The admin's link for a player who has lost every way in. Its code is a signature, so nothing stores it."""

import hmac
import re
from typing import Annotated

from domain.game import Event
from domain.language import _
from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal, invalid
from domain.shape import Shape, doc, timestamp
from services import limits
from services.ambient import Clock, Ids, iso
from services.players.account import Account, RecoveryLinkIssued, require_able_to_play
from services.players.caller import Caller
from services.players.logins import Logins
from services.players.players import Players
from services.players.sign_in import RecoveredPlayer, SignIn
from services.signing.store_secrets import StoreSecrets

_CODE = re.compile(r"(?:.*/)?([0-9a-f]{20,32})-([0-9a-f]{32})/?")


class RecoveryLink(Shape, frozen=True):
    """It lets its holder set a player's password, once."""

    code: Annotated[str, doc("For `redeemRecoveryLink`.")]
    link: Annotated[str, doc("The web client's page for the code, relative to the server's origin.")]
    expires_at: Annotated[str, timestamp("When it stops working, in ISO 8601.")]


def _unknown() -> Refusal:
    return Refusal(
        Code.NOT_FOUND,
        _("That link is used, replaced, expired or not whole. Ask the admin for a new one."),
        key="no-such-recovery-link",
    )


class RecoveryLinks:
    def __init__(
        self, players: Players, logins: Logins, sign_in: SignIn, secrets: StoreSecrets, clock: Clock, ids: Ids
    ) -> None:
        self._players = players
        self._logins = logins
        self._sign_in = sign_in
        self._secrets = secrets
        self._now = clock.now
        self._ids = ids

    async def issue(self, caller: Caller, player: str) -> RecoveryLink:
        """It replaces any earlier link. Until it is used, nothing else changes."""
        caller.require_admin()
        now = self._now()

        def decide(known: Account) -> list[Event]:
            if known.id == ADMIN:
                raise invalid("The admin has no password. Run `kifu admin-token`.", key="admin-has-no-password")
            require_able_to_play(known)
            return [RecoveryLinkIssued(self._ids.id(), now + 1000 * limits.RECOVERY_LINK_SECONDS, now)]

        account = await self._players.change(caller, player, decide)
        if account.recovery_link is None:
            raise Refusal(
                Code.NOT_FOUND,
                "The link that this key made has been used since. Use a new key.",
                key="recovery-link-used",
            )
        code = f"{account.id}-{self._signature(account.id, account.recovery_link)}"
        return RecoveryLink(code, f"{caller.root_path}/#/recover/{code}", iso(account.recovery_link.expires))

    async def redeem(self, caller: Caller, code: str, handle: str | None, password: str) -> RecoveredPlayer:
        """Takes the code, or the whole link."""
        found = _CODE.fullmatch("".join(code.lower().split()))
        account = await self._players.accounts.get(found[1]) if found else None
        if not (found and account):
            raise _unknown()

        def require_link(known: Account) -> None:
            link = known.recovery_link
            if not (
                link and self._now() < link.expires and hmac.compare_digest(found[2], self._signature(known.id, link))
            ):
                raise _unknown()

        require_link(account)
        before = await self._logins.of(account)
        return await self._sign_in.recover(
            caller, account.id, before, handle=handle, password=password, require=require_link
        )

    def _signature(self, player: str, link: RecoveryLinkIssued) -> str:
        secret = self._secrets.current.text.encode()
        return hmac.digest(secret, f"recovery/{player}/{link.id}".encode(), "sha256").hex()[:32]
