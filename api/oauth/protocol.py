"""What the OAuth routes share: a form comes in, and JSON goes out with the errors of RFC 6749."""

import re
from base64 import b64decode
from collections.abc import Awaitable, Callable, Mapping
from urllib.parse import unquote_plus

from starlette.requests import Request
from starlette.responses import Response

from api.wire import STATUSES, address_of, encode, read_body, refusal_for, refusal_headers
from domain.language import ENGLISH, speaking
from domain.refusal import Code, Refusal
from services.bootstrap import Services
from services.oauth.errors import OAuthError, invalid_request
from services.oauth.requests import Parameters
from services.players.caller import Caller
from services.work.fair_queue import current_owner

Handler = Callable[[Services, Request], Awaitable[Response]]

PRIVATE = {"Cache-Control": "no-store", "Pragma": "no-cache"}

_FORM = "application/x-www-form-urlencoded"
_ERRORS = {
    Code.RATE_LIMITED: "temporarily_unavailable",
    Code.UNAVAILABLE: "temporarily_unavailable",
    Code.INTERNAL: "server_error",
}
# RFC 6749 allows only printable ASCII in a description, without the double quote and the backslash.
_UNFIT = re.compile(r"[^ !#-\[\]-~]")


def endpoint(app: Services, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
    """Each request counts against its address's rate and fair share, as an operation without a token does."""

    async def serve(request: Request) -> Response:
        caller = Caller(address=address_of(request))
        current_owner.set(caller.owner)
        passage = await app.gate.enter(caller.owner)
        try:
            # An error's description is for the app's author, and must be ASCII.
            with speaking(ENGLISH):
                await app.throttle.request(None, caller.address)
                return await handler(app, request)
        except Exception as error:
            return _refuse(refusal_for(error))
        finally:
            passage.leave()

    return serve


def reply(body: Mapping[str, object]) -> Response:
    return Response(encode(body), headers=PRIVATE, media_type="application/json")


def read_parameters(encoded: bytes) -> Parameters:
    try:
        return Parameters(encoded.decode())
    except UnicodeDecodeError:
        raise invalid_request("The parameters are not in UTF-8.") from None


async def read_form(request: Request) -> Parameters:
    if request.headers.get("content-type", _FORM).partition(";")[0].strip().lower() != _FORM:
        raise invalid_request(f"Send the parameters in the body, as {_FORM}.")
    sent = read_parameters(await read_body(request))
    if not sent.optional("client_id"):
        sent.pairs.append(("client_id", _basic_user(request)))
    return sent


def _basic_user(request: Request) -> str:
    """Some libraries send even a public client's id as a user name, with an empty password."""
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return ""
    try:
        return unquote_plus(b64decode(credentials).decode().partition(":")[0])
    except ValueError:
        raise invalid_request("Cannot read the Authorization header. Send client_id in the body instead.") from None


def _refuse(refusal: Refusal) -> Response:
    error = refusal.error if isinstance(refusal, OAuthError) else _ERRORS.get(refusal.code, "invalid_request")
    status = 400 if refusal.code is Code.INVALID_INPUT else STATUSES[refusal.code]
    body = {"error": error, "error_description": _UNFIT.sub("?", refusal.reason)}
    headers = PRIVATE | refusal_headers(refusal) | {"Content-Language": ENGLISH}
    return Response(encode(body), status, headers, "application/json")
