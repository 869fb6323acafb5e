"""The players who can be searched for, by the start of each word of their name and handle.

Events hold no text, so each one only prompts a read of `names` and `logins`. Those are written before the event.
"""

import unicodedata
from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile
from typing import ClassVar

from domain.match.terms import ADMIN
from services.players import account
from services.players.handles import PLAIN_LETTERS
from services.players.host_accounts import is_hosts_player
from services.projections.projection import Projection
from services.store.database import Sql
from services.store.events import LoggedEvent

_KEY_BYTES = 48
_WORDS = 12


def _words(text: str) -> list[str]:
    """Without letter case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(PLAIN_LETTERS)
    plain = (char for char in letters if unicodedata.category(char) not in ("Mn", "Cf", "Cs"))
    spaced = (_spaced(char) for char in plain)
    return "".join(spaced).split()


def _spaced(char: str) -> str:
    if unicodedata.category(char)[0] in "PZC":
        return " "
    # Chinese and Japanese put no space between words.
    return f" {char} " if unicodedata.east_asian_width(char) == "W" else char


def _key(words: Sequence[str]) -> str:
    """Three digits for each byte, because digits sort alike in every collation of the database."""
    return "".join(f"{byte:03}" for byte in "".join(words).encode()[:_KEY_BYTES])


def search_key(typed: str) -> str:
    """A key that this finds starts with it."""
    return _key(_words(typed))


def _keys_of(text: str) -> set[str]:
    words = _words(text)
    return {_key(words[start:]) for start in range(min(len(words), _WORDS))}


class DirectoryProjection(Projection):
    """`shared` is the length of the start that a key shares with the player's key before it.

    A search that is no longer than that has found the player already, so each player is listed once.
    """

    name = "directory"
    topics = tuple(
        kind.topic
        for kind in (
            account.PlayerRegistered,
            account.TokenIssued,
            account.NameChanged,
            account.NameErased,
            account.LoginSet,
            account.AccountClosed,
        )
    )
    tables: ClassVar[Mapping[str, str]] = {
        "listed_players": "player TEXT PRIMARY KEY, login TEXT",
        "search_keys": "search_key TEXT, player TEXT, shared INTEGER NOT NULL, PRIMARY KEY (search_key, player)",
    }
    indexes: ClassVar[Mapping[str, str]] = {"search_keys_by_player": "search_keys (player)"}

    def project(self, sql: Sql, events: Sequence[LoggedEvent]) -> None:
        changed = set()
        for logged in events:
            player = account.ACCOUNT_STREAMS.id_of(logged)
            if player is None or player == ADMIN:
                continue
            match account.ACCOUNT_STREAMS.codec.decode(logged):
                case account.PlayerRegistered() if not is_hosts_player(player):
                    # One whom an organiser entered is not listed until they come and take a token.
                    continue
                case account.PlayerRegistered() | account.TokenIssued():
                    if not sql.rows(_LIST, player):
                        continue
                case account.LoginSet(id=login):
                    sql.rows(_LIST, player)
                    sql.run("UPDATE listed_players SET login = ? WHERE player = ?", login, player)
                case account.AccountClosed():
                    sql.run("DELETE FROM listed_players WHERE player = ?", player)
            changed.add(player)
        for player in changed:
            _index(sql, player)

    def forget(self, sql: Sql, stream: str) -> None:
        kind, _, player = stream.partition(":")
        if kind == account.ACCOUNT_STREAMS.name:
            sql.run("DELETE FROM listed_players WHERE player = ?", player)
            _index(sql, player)


_LIST = "INSERT INTO listed_players VALUES (?, NULL) ON CONFLICT DO NOTHING RETURNING player"
_TEXTS = (
    "SELECT n.name, l.handle FROM listed_players p LEFT JOIN names n ON n.player = p.player "
    "LEFT JOIN logins l ON l.id = p.login WHERE p.player = ?"
)


def _shared(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _index(sql: Sql, player: str) -> None:
    texts = [text for row in sql.rows(_TEXTS, player) for text in (row["name"], row["handle"]) if text]
    keys = sorted({key for text in texts for key in _keys_of(text)})
    rows = [(key, player, _shared(before, key)) for before, key in pairwise(["", *keys])]
    sql.run("DELETE FROM search_keys WHERE player = ?", player)
    sql.run_many("INSERT INTO search_keys VALUES (?, ?, ?)", rows)
