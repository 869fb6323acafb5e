"""Where a code may be sent.

A browser repairs addresses that other parsers read differently. So this accepts only a plain form, and writes the
address anew from the parts that the consent page shows.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from ipaddress import IPv4Address, IPv6Address
from urllib.parse import parse_qsl, quote, urlencode

import idna
import msgspec

from domain.refusal import quoted
from services.oauth.errors import OAuthError, invalid_request

MOST_CHARACTERS = 2000

_ADDRESS = re.compile(r"(?P<scheme>[A-Za-z][A-Za-z0-9+.-]*):(?://(?P<authority>[^/?]*))?(?P<rest>.*)")
_AUTHORITY = re.compile(r"(?P<host>\[[0-9A-Fa-f:]+\]|[^:\[\]]+)(?::(?P<port>[0-9]{1,5}))?")
_HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")
# A browser takes a host that ends in a number for an IPv4 address, also in octal or hexadecimal.
_ENDS_IN_A_NUMBER = re.compile(r"(.*\.)?([0-9]+|0x[0-9a-f]*)")
_REVERSED_DOMAIN = re.compile(r"[a-z][a-z0-9-]*(\.[a-z0-9-]+)+")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_RESPONSE_PARAMETERS = frozenset(["code", "state", "iss", "error", "error_description"])


class OAuthAppKind(StrEnum):
    """How an app gets its access: at an HTTPS site, on loopback, at a scheme of its own, or by the device flow."""

    WEBSITE = "WEBSITE"
    LOOPBACK = "LOOPBACK"
    OWN_SCHEME = "OWN_SCHEME"
    DEVICE = "DEVICE"


class Redirect(msgspec.Struct, frozen=True):
    kind: OAuthAppKind
    origin: str
    """In ASCII. For an app's own scheme it is the scheme and a colon."""
    uri: str

    def carrying(self, parameters: Mapping[str, str]) -> str:
        return f"{self.uri}{'&' if '?' in self.uri else '?'}{urlencode(parameters, quote_via=quote)}"


def read_redirect(sent: str) -> Redirect:
    """Refuses all but HTTPS, HTTP on loopback, and a scheme that is a reversed domain name."""
    if len(sent) > MOST_CHARACTERS:
        raise _unusable(f"may have at most {MOST_CHARACTERS} characters")
    if not sent.isprintable() or " " in sent or "\\" in sent:
        raise _unusable("must have no space, backslash or control character")
    if "#" in sent:
        raise _unusable("must have no fragment")
    parts = _ADDRESS.fullmatch(sent)
    if not parts:
        raise _unusable("must be a whole address, with its scheme")
    scheme, authority = parts["scheme"].lower(), parts["authority"]
    if "@" in (authority or ""):
        raise _unusable("must have no user name or password")
    query = parse_qsl(sent.partition("?")[2], keep_blank_values=True)
    if taken := _RESPONSE_PARAMETERS.intersection(name for name, _ in query):
        raise _unusable(f"must leave the parameter {min(taken)} to kifu")
    if scheme in _DEFAULT_PORTS:
        return _on_the_web(scheme, authority or "", parts["rest"])
    after_scheme = sent.partition(":")[2]
    # No list of harmful schemes is complete: many hand the address on to a browser or a shell.
    if not (_REVERSED_DOMAIN.fullmatch(scheme) and after_scheme.startswith("/")):
        raise _unusable("must use https, http on loopback, or a scheme of the app's own like com.example.app:/done")
    return Redirect(OAuthAppKind.OWN_SCHEME, origin=f"{scheme}:", uri=f"{scheme}:{_escaped(after_scheme)}")


def _on_the_web(scheme: str, authority: str, rest: str) -> Redirect:
    parts = _AUTHORITY.fullmatch(authority)
    port = int(parts["port"] or _DEFAULT_PORTS[scheme]) if parts else 0
    if not (parts and 0 < port < 65536):
        raise _unusable("must have a host, and a port from 1 to 65535 if it has one")
    try:
        host, is_loopback = _read_host(parts["host"])
    except ValueError:
        raise _unusable(f"cannot have the host {quoted(parts['host'])}") from None
    if scheme == "http" and not is_loopback:
        raise _unusable("must use https, unless its host is 127.0.0.1, [::1] or localhost")
    origin = f"{scheme}://{host}" if port == _DEFAULT_PORTS[scheme] else f"{scheme}://{host}:{port}"
    path = rest if rest.startswith("/") else f"/{rest}"
    return Redirect(
        OAuthAppKind.LOOPBACK if is_loopback else OAuthAppKind.WEBSITE, origin=origin, uri=origin + _escaped(path)
    )


def _read_host(sent: str) -> tuple[str, bool]:
    """The host in ASCII, and whether it is loopback. Raises ValueError."""
    if sent.startswith("["):
        address = IPv6Address(sent[1:-1])
        return f"[{address}]", address == IPv6Address("::1")
    host = sent.lower() if sent.isascii() else idna.encode(sent, uts46=True).decode()
    if len(host) > 253 or not _HOST_NAME.fullmatch(host):
        raise ValueError(host)
    if _ENDS_IN_A_NUMBER.fullmatch(host):
        return host, IPv4Address(host).is_loopback
    return host, host == "localhost"


def _escaped(text: str) -> str:
    return quote(text, safe="%/?:@!$&'()*+,;=[]")


def _unusable(fault: str) -> OAuthError:
    return invalid_request(f"redirect_uri {fault}.")
