"""A refusal that also has a name in OAuth's vocabulary."""

from domain.refusal import Code, Refusal


class OAuthError(Refusal):
    """The OAuth routes send `error`. An operation sends it as INVALID_INPUT."""

    def __init__(self, error: str, reason: str) -> None:
        super().__init__(Code.INVALID_INPUT, reason, key="bad-oauth-request")
        self.error = error


def invalid_request(reason: str) -> OAuthError:
    return OAuthError("invalid_request", reason)


def invalid_grant(reason: str) -> OAuthError:
    return OAuthError("invalid_grant", reason)
