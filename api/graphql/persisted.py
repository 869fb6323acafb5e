"""Apollo's automatic persisted queries: a client sends a document's hash, and the text only if the worker asks."""

from hashlib import sha256
from typing import Annotated

import msgspec
from cachetools import LRUCache
from graphql import GraphQLError

from domain.refusal import invalid

_CHARACTERS = 4_000_000
_ENTRY_OVERHEAD = 500
_EVERYONE = ""


class PersistedQuery(msgspec.Struct, rename={"hash": "sha256Hash"}):
    version: Annotated[int, msgspec.Meta(ge=1, le=1)]
    hash: Annotated[str, msgspec.Meta(pattern="^[0-9a-fA-F]{64}$")]

    def require_hash_of(self, query: str) -> None:
        if sha256(query.encode()).hexdigest() != self.hash.lower():
            raise invalid("`sha256Hash` is not the SHA-256 of `query`.", key="wrong-query-hash")


def unknown_hash() -> GraphQLError:
    """Apollo's link knows this message and this code, and answers with the text."""
    extensions = {"code": "PERSISTED_QUERY_NOT_FOUND", "key": "unknown-query-hash"}
    return GraphQLError("PersistedQueryNotFound", extensions=extensions)


class PersistedQueries:
    """The documents of one worker. Losing one costs its client a second request, so workers share nothing."""

    def __init__(self) -> None:
        self._texts: LRUCache[tuple[str, str], str] = LRUCache(_CHARACTERS, lambda text: len(text) + _ENTRY_OVERHEAD)

    def find(self, persisted: PersistedQuery, owner: str) -> str | None:
        hash = persisted.hash.lower()
        return self._texts.get((_EVERYONE, hash)) or self._texts.get((owner, hash))

    def keep(self, persisted: PersistedQuery, query: str, owner: str) -> None:
        """Call it with a valid document whose hash is checked.

        A string in a document may be a sealed move or a password. If others could ask for that document's hash,
        the answer would confirm their guess, so it is kept for its sender alone.
        """
        self._texts[owner if '"' in query else _EVERYONE, persisted.hash.lower()] = query
