"""Use cases for an app: to start the device flow, and to trade a code for a token."""

import hmac
import re
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256

import msgspec

from domain.language import N_
from domain.refusal import quoted
from services.ambient import Clock
from services.oauth.app_tokens import AppToken, AppTokens
from services.oauth.errors import OAuthError, invalid_grant
from services.oauth.grants import Grant, Grants
from services.oauth.redirects import read_redirect
from services.oauth.requests import Parameters, read_applicant, read_client_id
from services.oauth.user_codes import new_user_code
from services.rates.household import household
from services.rates.throttle import Throttle

CODE_GRANT = "authorization_code"
DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"

DEVICE_SECONDS = 600
POLL_SECONDS = 5
DEVICE_CODES_FOR_AN_ADDRESS = "60 per 10 minutes"

# A poll that was sent on time seems early if the one before it was held up.
_EARLIEST_POLL_MILLISECONDS = 1000 * (POLL_SECONDS - 1)
_VERIFIER = re.compile(r"[A-Za-z0-9._~-]{43,128}")


class DeviceCodes(msgspec.Struct, frozen=True):
    device_code: str
    user_code: str


class Exchange:
    def __init__(self, grants: Grants, tokens: AppTokens, throttle: Throttle, clock: Clock) -> None:
        self._grants = grants
        self._tokens = tokens
        self._clock = clock
        self._count_device_code = throttle.limit(N_("device codes"), DEVICE_CODES_FOR_AN_ADDRESS)

    async def start_device(self, sent: Parameters, address: str) -> DeviceCodes:
        applicant = read_applicant(sent)
        await self._count_device_code(household(address))
        expires = self._clock.now() + 1000 * DEVICE_SECONDS
        while True:
            codes = DeviceCodes(device_code=secrets.token_hex(32), user_code=new_user_code())
            grant = Grant(id=self._grants.hash_of(codes.device_code), applicant=applicant, expires=expires)
            if await self._grants.add(grant, codes.user_code):
                return codes

    async def token(self, sent: Parameters) -> AppToken:
        grant_type = sent.required("grant_type")
        if grant_type == CODE_GRANT:
            return await self._for_code(sent)
        if grant_type == DEVICE_GRANT:
            return await self._for_device(sent)
        reason = f"grant_type must be {CODE_GRANT} or {DEVICE_GRANT}, not {quoted(grant_type)}."
        raise OAuthError("unsupported_grant_type", reason)

    async def _for_code(self, sent: Parameters) -> AppToken:
        """A request that fails these checks changes nothing, or whoever saw a code could cut its app off."""
        verifier = sent.required("code_verifier")
        grant = await self._own_grant(sent, "code")
        if not (grant.challenge and grant.answer):
            raise invalid_grant("That is a device code. Send it as device_code.")
        if not _VERIFIER.fullmatch(verifier):
            raise invalid_grant("code_verifier must have 43 to 128 letters, digits or characters among -._~")
        if not hmac.compare_digest(_challenge_of(verifier), grant.challenge):
            raise invalid_grant("code_verifier does not match the code_challenge.")
        # OAuth 2.1 lets an app leave it out.
        redirect_uri = sent.optional("redirect_uri")
        if redirect_uri and read_redirect(redirect_uri) != grant.applicant.redirect:
            raise invalid_grant("redirect_uri is not the one that the code was sent to.")
        if self._has_expired(grant):
            await self._tokens.refuse_if_used(grant, grant.answer)
            raise invalid_grant("The code has expired.")
        return await self._tokens.issue(grant, grant.answer)

    async def _for_device(self, sent: Parameters) -> AppToken:
        grant = await self._own_grant(sent, "device_code")
        if grant.challenge:
            raise invalid_grant("That is an authorization code. Send it as code, with its code_verifier.")
        if grant.answer and not grant.answer.approved:
            raise OAuthError("access_denied", "The player said no.")
        if self._has_expired(grant):
            if grant.answer:
                await self._tokens.refuse_if_used(grant, grant.answer)
            raise OAuthError("expired_token", "The code has expired. Start again.")
        if grant.answer:
            return await self._tokens.issue(grant, grant.answer)
        if grant.polled_at and self._clock.now() - grant.polled_at < _EARLIEST_POLL_MILLISECONDS:
            raise OAuthError("slow_down", f"Wait at least {POLL_SECONDS} seconds between polls.")
        await self._grants.note_poll(grant)
        raise OAuthError("authorization_pending", "The player has not answered yet.")

    async def _own_grant(self, sent: Parameters, parameter: str) -> Grant:
        client_id = read_client_id(sent)
        grant = await self._grants.by_code(sent.required(parameter))
        if grant is None:
            raise invalid_grant(f"The {parameter} is unknown, or expired long ago.")
        if grant.applicant.client_id != client_id:
            raise invalid_grant(f"The {parameter} was given to another client_id.")
        return grant

    def _has_expired(self, grant: Grant) -> bool:
        return grant.expires <= self._clock.now()


def _challenge_of(verifier: str) -> str:
    return urlsafe_b64encode(sha256(verifier.encode()).digest()).decode().rstrip("=")
