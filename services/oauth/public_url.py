"""The setting `public_url`."""

import httpx

from services.settings import CannotStart


def read_public_url(setting: str) -> str:
    """The address as a browser would write it, with no slash at its end. It is empty if the host set none."""
    if not setting:
        return ""
    advice = "Write --public-url like https://kifu.example.org or https://example.org/games, with no user or query."
    try:
        url = httpx.URL(setting)
    except (httpx.InvalidURL, ValueError):
        raise CannotStart(advice) from None
    has_host = url.scheme in ("http", "https") and url.raw_host and b"%" not in url.raw_host
    if not has_host or url.userinfo or "?" in setting or "#" in setting or not 0 < (url.port or 1) < 65536:
        raise CannotStart(advice)
    # Parsed again, because httpx drops a default port only after a scheme in lower case.
    return str(httpx.URL(str(url))).rstrip("/")
