"""What the consent pages ask and answer."""

from typing import Annotated

from api.oauth.issuer import issuer_of
from api.operation import mutation, query
from api.reach import Reach
from domain.shape import doc
from services.bootstrap import Services
from services.oauth.consent import OAuthRedirect, OAuthRequest
from services.players.caller import Caller

Query = Annotated[str, doc("The query string that the app sent to the authorization endpoint, without the `?`.")]
UserCode = Annotated[str, doc("The code that the device shows. Case, spaces and dashes do not count.")]


@query("GET /v1/oauth/request", Reach.ACCOUNT)
async def app_request(app: Services, caller: Caller, request: Query) -> OAuthRequest:
    """Check an app's request for access, and say who asks for what. It needs the player's own sign-in."""
    return app.consent.describe(caller, request)


@mutation("POST /v1/oauth/request/approve", Reach.ACCOUNT)
async def approve_app(app: Services, caller: Caller, request: Query) -> OAuthRedirect:
    """Let an app in, with a code that it can trade for a token once."""
    return await app.consent.approve(caller, request, issuer_of(app, caller.root_path))


@mutation("POST /v1/oauth/request/deny", Reach.ACCOUNT)
async def deny_app(app: Services, caller: Caller, request: Query) -> OAuthRedirect:
    """Say no to an app."""
    return await app.consent.deny(caller, request, issuer_of(app, caller.root_path))


@query("GET /v1/oauth/device", Reach.ACCOUNT)
async def device_request(app: Services, caller: Caller, user_code: UserCode) -> OAuthRequest:
    """Say what the device that shows a code asks for. It needs the player's own sign-in."""
    return await app.consent.describe_device(caller, user_code)


@mutation("POST /v1/oauth/device/approve", Reach.ACCOUNT)
async def approve_device(app: Services, caller: Caller, user_code: UserCode) -> OAuthRequest:
    """Let a device in. Its next poll gets a token."""
    return await app.consent.answer_device(caller, user_code, approved=True)


@mutation("POST /v1/oauth/device/deny", Reach.ACCOUNT)
async def deny_device(app: Services, caller: Caller, user_code: UserCode) -> OAuthRequest:
    """Say no to a device."""
    return await app.consent.answer_device(caller, user_code, approved=False)
