"""Use cases for the player whom an app asks for access."""

import hmac
import secrets
from typing import Annotated

from domain.game import Event
from domain.language import N_, _
from domain.refusal import Code, Refusal, forbidden, wrong_status
from domain.shape import Shape, doc
from services.ambient import Clock
from services.oauth.grants import Answer, Grant, Grants
from services.oauth.redirects import OAuthAppKind
from services.oauth.requests import Applicant, Parameters, read_code_request
from services.oauth.user_codes import read_user_code
from services.players.account import Account
from services.players.caller import Caller
from services.players.players import Players
from services.players.scopes import MEANINGS
from services.players.tokens import require_own_token
from services.rates.household import household
from services.rates.throttle import Throttle

CODE_SECONDS = 120
USER_CODES_FOR_A_PLAYER = "30 per 5 minutes"
USER_CODES_FOR_AN_ADDRESS = "120 per 5 minutes"


class OAuthScope(Shape, frozen=True):
    """One thing that an app asks to do."""

    name: Annotated[str, doc("The scope, such as `play`.")]
    meaning: Annotated[str, doc("What it allows, in words for the player.")]


class OAuthRequest(Shape, frozen=True):
    """What to show a player before they let an app in."""

    kind: Annotated[OAuthAppKind, doc("How the app gets its access.")]
    origin: Annotated[str | None, doc("Who gets the code, with the host in punycode. Null for a device.")]
    client_id: Annotated[str, doc("What the app calls itself. Nobody has checked it.")]
    scopes: Annotated[tuple[OAuthScope, ...], doc("What the app asks to do.")]


class OAuthRedirect(Shape, frozen=True):
    """A player's answer, on its way to an app."""

    redirect_to: Annotated[str, doc("Send the browser here. After an approval it holds the code, which is secret.")]


class Consent:
    def __init__(self, grants: Grants, players: Players, throttle: Throttle, clock: Clock) -> None:
        self._grants = grants
        self._players = players
        self._clock = clock
        self._count_for_player = throttle.limit(N_("tries at a code"), USER_CODES_FOR_A_PLAYER)
        self._count_for_address = throttle.limit(N_("tries at a code from this address"), USER_CODES_FOR_AN_ADDRESS)

    def describe(self, caller: Caller, query: str) -> OAuthRequest:
        _require_own_sign_in(caller)
        return _shown(read_code_request(Parameters(query)).applicant)

    async def approve(self, caller: Caller, query: str, issuer: str) -> OAuthRedirect:
        _require_own_sign_in(caller)
        request = read_code_request(Parameters(query))
        await self._use_key(caller)
        code = _new_code(caller)
        grant = Grant(
            id=self._grants.hash_of(code),
            applicant=request.applicant,
            expires=self._clock.now() + 1000 * CODE_SECONDS,
            challenge=request.challenge,
            answer=Answer.by(caller, approved=True),
        )
        await self._grants.add(grant)
        return OAuthRedirect(request.response(issuer, code=code))

    async def deny(self, caller: Caller, query: str, issuer: str) -> OAuthRedirect:
        _require_own_sign_in(caller)
        request = read_code_request(Parameters(query))
        await self._use_key(caller)
        return OAuthRedirect(request.response(issuer, error="access_denied", error_description="The player said no."))

    async def describe_device(self, caller: Caller, user_code: str) -> OAuthRequest:
        grant = await self._device_grant(caller, user_code)
        if grant.answer:
            raise _answered()
        return _shown(grant.applicant)

    async def answer_device(self, caller: Caller, user_code: str, *, approved: bool) -> OAuthRequest:
        """The first answer stands. Its player may repeat it."""
        grant = await self._device_grant(caller, user_code)
        await self._use_key(caller)
        standing = grant.answer or await self._grants.answer(grant, Answer.by(caller, approved=approved))
        if not (standing and standing.player == caller.id and standing.approved == approved):
            raise _answered()
        return _shown(grant.applicant)

    async def _device_grant(self, caller: Caller, typed: str) -> Grant:
        _require_own_sign_in(caller)
        user_code = read_user_code(typed)
        # By address too, because anyone can become another player.
        await self._count_for_player(caller.id)
        await self._count_for_address(household(caller.address))
        grant = await self._grants.by_user_code(user_code)
        if grant is None or grant.expires <= self._clock.now():
            raise Refusal(
                Code.NOT_FOUND,
                _("That code is wrong or has expired. Check it, or get a new one from the app."),
                key="no-such-user-code",
            )
        return grant

    async def _use_key(self, caller: Caller) -> None:
        """Refuse an idempotency key that went with another request. An answer itself is no event."""

        def decide(known: Account) -> list[Event]:
            require_own_token(caller, known)
            return []

        await self._players.change(caller, caller.id, decide)


def _require_own_sign_in(caller: Caller) -> None:
    if caller.is_admin:
        raise forbidden(_("The admin authorises no app. Sign in as a player."), key="admin-authorises-no-app")
    if caller.read_only:
        raise forbidden(
            _("This token can only read. Authorising an app needs the player's own sign-in."), key="read-only-token"
        )


def _new_code(caller: Caller) -> str:
    """A repeat with the same idempotency key gets the same code."""
    if caller.request and caller.proof:
        return hmac.digest(caller.proof, f"code {caller.request}".encode(), "sha256").hex()
    return secrets.token_hex(32)


def _answered() -> Refusal:
    return wrong_status(_("That code has been answered already. Get a new one from the app."), key="user-code-answered")


def _shown(applicant: Applicant) -> OAuthRequest:
    return OAuthRequest(
        kind=applicant.kind,
        origin=applicant.redirect.origin if applicant.redirect else None,
        client_id=applicant.client_id,
        scopes=tuple(OAuthScope(str(scope), _(MEANINGS[scope])) for scope in applicant.scopes),
    )
