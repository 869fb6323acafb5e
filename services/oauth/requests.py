"""Reads what an app asks for."""

import re
from urllib.parse import parse_qsl

import msgspec

from domain.forms import one_line
from domain.refusal import Refusal, quoted
from services import limits
from services.oauth.errors import OAuthError, invalid_request
from services.oauth.redirects import OAuthAppKind, Redirect, read_redirect
from services.players.scopes import Scope, read_scopes

REQUEST_CHARACTERS = 8192
CLIENT_ID_CHARACTERS = 200

_CHALLENGE = re.compile(r"[A-Za-z0-9_-]{43}")


class Parameters:
    """A query string or a form. As in RFC 6749, an empty parameter is absent and an unknown one is ignored."""

    def __init__(self, encoded: str) -> None:
        if len(encoded) > REQUEST_CHARACTERS:
            raise invalid_request(f"The parameters may have at most {REQUEST_CHARACTERS} characters in all.")
        try:
            self.pairs = parse_qsl(encoded, errors="strict")
        except ValueError:
            raise invalid_request("The parameters are not in UTF-8.") from None

    def exact(self, name: str) -> str:
        """The value as it was sent, or an empty string."""
        values = [value for each, value in self.pairs if each == name]
        if len(values) > 1:
            raise invalid_request(f"The request gives {name} more than once.")
        return values[0] if values else ""

    def optional(self, name: str) -> str:
        return self.exact(name).strip()

    def required(self, name: str) -> str:
        if value := self.optional(name):
            return value
        raise invalid_request(f"The request lacks {name}.")


class Applicant(msgspec.Struct, frozen=True):
    """An app, and what it asks for."""

    client_id: str
    """The app chose it, so it proves nothing."""
    scopes: tuple[Scope, ...]
    redirect: Redirect | None = None
    """None in the device flow."""

    @property
    def kind(self) -> OAuthAppKind:
        return self.redirect.kind if self.redirect else OAuthAppKind.DEVICE

    @property
    def token_name(self) -> str:
        """It starts with what kifu knows, so that no app can pass for another in the player's list."""
        client = self.client_id[: limits.NAME]
        if self.redirect is None:
            return f"Device: {client}"
        if self.kind is OAuthAppKind.WEBSITE:
            return self.redirect.origin
        return f"{self.redirect.origin} ({client})"


class CodeRequest(msgspec.Struct, frozen=True):
    """What an app sent to the authorization endpoint."""

    applicant: Applicant
    redirect: Redirect
    challenge: str
    state: str

    def response(self, issuer: str, **parameters: str) -> str:
        """The address that takes an answer to the app."""
        state = {"state": self.state} if self.state else {}
        return self.redirect.carrying({**parameters, **state, "iss": issuer})


def read_client_id(sent: Parameters) -> str:
    return one_line(sent.required("client_id"), "client_id", CLIENT_ID_CHARACTERS)


def read_applicant(sent: Parameters, redirect: Redirect | None = None) -> Applicant:
    client_id = read_client_id(sent)
    named = sent.optional("scope") or Scope.READ
    try:
        return Applicant(client_id, read_scopes([named]), redirect)
    except Refusal as refusal:
        raise OAuthError("invalid_scope", refusal.reason) from None


def read_code_request(sent: Parameters) -> CodeRequest:
    redirect = read_redirect(sent.required("redirect_uri"))
    if (response_type := sent.required("response_type")) != "code":
        raise OAuthError("unsupported_response_type", f"response_type must be code, not {quoted(response_type)}.")
    if sent.optional("response_mode") not in ("", "query"):
        raise invalid_request("response_mode must be query, or be left out.")
    challenge = sent.required("code_challenge")
    if sent.optional("code_challenge_method") != "S256":
        raise invalid_request("code_challenge_method must be S256.")
    if not _CHALLENGE.fullmatch(challenge):
        raise invalid_request("code_challenge must be a SHA-256 hash in base64url with no padding: 43 characters.")
    return CodeRequest(read_applicant(sent, redirect), redirect, challenge, state=sent.exact("state"))
