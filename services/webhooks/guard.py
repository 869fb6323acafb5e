"""Decides where a webhook may point, so that no player can reach the host's own network through kifu."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from domain.refusal import invalid, quoted
from services.settings import CannotStart

Resolver = Callable[[str], Awaitable[Sequence[str]]]
Address = IPv4Address | IPv6Address

URL_LENGTH = 2000

_LOOKUP_SECONDS = 5
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Special-purpose blocks that some releases of Python call global. 6to4 tunnels to any IPv4 address.
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20")))

# Threads of their own: a name server that stalls must not fill the pool that the rest of the node uses.
_lookups = ThreadPoolExecutor(64, "kifu-resolver")


async def system_resolver(host: str) -> Sequence[str]:
    loop = asyncio.get_running_loop()
    found = await loop.run_in_executor(_lookups, socket.getaddrinfo, host, None, 0, socket.SOCK_STREAM)
    return [str(each[4][0]) for each in found]


def read_url(typed: str) -> httpx.URL:
    text = typed.lstrip("\ufeff").strip()
    try:
        url = httpx.URL(text)
        usable = url.scheme in ("http", "https") and url.host and (url.port is None or 0 < url.port < 65536)
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable or any(char.isspace() for char in text):
        raise invalid(
            "A webhook needs a whole URL with no space in it, such as https://example.org/kifu.", key="bad-webhook-url"
        )
    if url.userinfo:
        raise invalid(
            "A webhook's URL cannot hold a name or a password. Check each message's signature instead.",
            key="webhook-url-has-password",
        )
    return url.copy_with(fragment=None)


def _is_global(address: Address) -> bool:
    if address in _NAT64:
        return _is_global(IPv4Address(address.packed[-4:]))
    if address.is_multicast or any(address in block for block in _SPECIAL):
        return False
    return address.is_global and (address.version == 4 or address in _GLOBAL_UNICAST)


def _unmapped(text: str) -> Address:
    address = ip_address(text)
    return getattr(address, "ipv4_mapped", None) or address


class Guard:
    def __init__(self, allowed: str, resolve: Resolver = system_resolver) -> None:
        try:
            self._allowed = [ip_network(each, strict=False) for each in allowed.replace(",", " ").split()]
        except ValueError:
            raise CannotStart(
                f"Cannot read --webhook-allow {quoted(allowed)}. List addresses or networks, like 127.0.0.1,10.0.0.0/8."
            ) from None
        self._resolve = resolve

    async def addresses(self, url: httpx.URL) -> list[str]:
        """Where the URL's host is now. Connect to one of these, never to the name: it may have moved since."""
        host = url.raw_host.decode()
        try:
            found = [_unmapped(host)]
        except ValueError:
            found = await self._look_up(host)
        # One sentence for both, so that nobody can learn which names the host's own network has.
        if not found or not all(map(self._permits, found)):
            raise invalid(
                f"{quoted(host)} has no address, or one that is not public. "
                "The server's host can allow private addresses with --webhook-allow.",
                key="webhook-host-not-public",
            )
        return list(dict.fromkeys(map(str, found)))

    def _permits(self, address: Address) -> bool:
        return _is_global(address) or any(address in network for network in self._allowed)

    async def _look_up(self, host: str) -> list[Address]:
        try:
            return [_unmapped(each) for each in await asyncio.wait_for(self._resolve(host), _LOOKUP_SECONDS)]
        except (OSError, ValueError):
            return []
