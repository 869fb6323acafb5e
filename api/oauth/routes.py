"""The metadata, and the four endpoints that it names."""

from urllib.parse import unquote, urlencode, urlsplit

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from api.language import language_of_url
from api.oauth.issuer import issuer_of
from api.oauth.protocol import PRIVATE, endpoint, read_form, read_parameters, reply
from api.wire import address_of, root_path_of
from domain.refusal import Code, Refusal
from services.bootstrap import Services
from services.oauth.exchange import CODE_GRANT, DEVICE_GRANT, DEVICE_SECONDS, POLL_SECONDS
from services.oauth.requests import read_code_request
from services.players.scopes import Scope

_METADATA = "/.well-known/oauth-authorization-server"
_AUTHORIZE = "/oauth/authorize"
_TOKEN = "/oauth/token"
_DEVICE = "/oauth/device"
_REVOKE = "/oauth/revoke"


def oauth_routes(app: Services) -> list[Route]:
    return [
        Route(_METADATA, endpoint(app, _metadata)),
        Route(_METADATA + "/{path:path}", endpoint(app, _metadata_for_path)),
        Route(_AUTHORIZE, endpoint(app, _authorize)),
        Route(_TOKEN, endpoint(app, _token), methods=["POST"]),
        Route(_DEVICE, endpoint(app, _start_device), methods=["POST"]),
        Route(_REVOKE, endpoint(app, _revoke), methods=["POST"]),
    ]


async def _metadata(app: Services, request: Request) -> Response:
    issuer = issuer_of(app, root_path_of(request))
    return reply(
        {
            "issuer": issuer,
            "authorization_endpoint": issuer + _AUTHORIZE,
            "token_endpoint": issuer + _TOKEN,
            "device_authorization_endpoint": issuer + _DEVICE,
            "revocation_endpoint": issuer + _REVOKE,
            "scopes_supported": list(Scope),
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": [CODE_GRANT, DEVICE_GRANT],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
            "revocation_endpoint_auth_methods_supported": ["none"],
            "authorization_response_iss_parameter_supported": True,
        }
    )


async def _metadata_for_path(app: Services, request: Request) -> Response:
    """RFC 8414 puts the metadata of https://example.org/games at the root of that host, with /games at its end."""
    own_path = unquote(urlsplit(issuer_of(app, root_path_of(request))).path)
    if request.path_params["path"].strip("/") != own_path.strip("/"):
        raise Refusal(
            Code.NOT_FOUND, "No issuer has that path. The setting public_url names this server's.", key="no-such-issuer"
        )
    return await _metadata(app, request)


async def _authorize(app: Services, request: Request) -> Response:
    """It stores nothing, and leads only to the consent page. An error never goes to an address that an app chose."""
    sent = read_parameters(request.scope["query_string"])
    # The page tells a person what is wrong with a request. A program is told here.
    if "text/html" not in request.headers.get("accept", ""):
        read_code_request(sent)
    if language := language_of_url(request):
        sent.pairs.append(("lang", language))
    page = f"{issuer_of(app, root_path_of(request))}/#/authorize?{urlencode(sent.pairs)}"
    return RedirectResponse(page, 302, PRIVATE)


async def _token(app: Services, request: Request) -> Response:
    token = await app.exchange.token(await read_form(request))
    return reply(
        {
            "access_token": token.secret,
            "token_type": "Bearer",
            "expires_in": token.seconds,
            "scope": " ".join(token.scopes),
        }
    )


async def _start_device(app: Services, request: Request) -> Response:
    page = f"{issuer_of(app, root_path_of(request))}/#/device"
    codes = await app.exchange.start_device(await read_form(request), address_of(request))
    return reply(
        {
            "device_code": codes.device_code,
            "user_code": codes.user_code,
            "verification_uri": page,
            "verification_uri_complete": f"{page}?code={codes.user_code}",
            "expires_in": DEVICE_SECONDS,
            "interval": POLL_SECONDS,
        }
    )


async def _revoke(app: Services, request: Request) -> Response:
    sent = await read_form(request)
    await app.app_tokens.give_up(sent.required("token"))
    return reply({})
