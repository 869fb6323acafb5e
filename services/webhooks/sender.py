"""One attempt at one message, signed as Standard Webhooks says."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property

import httpx
import msgspec
from standardwebhooks import Webhook

from domain.refusal import Refusal
from services.webhooks.guard import Guard

_MOST_ADDRESSES = 4


class Failure(msgspec.Struct, frozen=True):
    reason: str
    """For the webhook's owner. It quotes nothing that the receiver sent."""
    gone: bool = False


class Sender:
    def __init__(self, guard: Guard, seconds: float) -> None:
        self._guard = guard
        self._seconds = seconds

    @cached_property
    def _transport(self) -> httpx.AsyncHTTPTransport:
        """A bare transport has no proxy, cookie or redirect. A kept connection could serve a name it never proved."""
        return httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=None, max_keepalive_connections=0))

    async def send(self, target: str, secret: str, id: str, body: str) -> Failure | None:
        url, at = httpx.URL(target), datetime.now(UTC)
        headers = {
            "host": url.netloc.decode(),
            "user-agent": "kifu",
            "content-type": "application/json",
            "webhook-id": id,
            "webhook-timestamp": str(int(at.timestamp())),
            "webhook-signature": Webhook(secret).sign(id, at, body),
        }
        try:
            async with asyncio.timeout(self._seconds):
                status = await self._post(url, headers, body)
        except Refusal as refusal:
            return Failure(refusal.reason)
        except TimeoutError:
            return Failure(f"The receiver did not answer within {self._seconds:g} s.")
        except (httpx.HTTPError, OSError):
            return Failure("The receiver closed the connection, or did not answer in HTTP.")
        if status is None:
            return Failure("The receiver took no connection, or has no valid certificate.")
        return None if 200 <= status < 300 else Failure(f"The receiver answered {status}.", gone=status == 410)

    async def _post(self, url: httpx.URL, headers: dict[str, str], body: str) -> int | None:
        addresses = (await self._guard.addresses(url))[:_MOST_ADDRESSES]
        extensions = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": self._seconds / len(addresses)}}
        for address in addresses:
            pinned = httpx.Request(
                "POST", url.copy_with(host=address), headers=headers, content=body, extensions=extensions
            )
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                reply = await self._transport.handle_async_request(pinned)
                # The body is never read, so its size costs nothing.
                await reply.aclose()
                return reply.status_code
        return None
