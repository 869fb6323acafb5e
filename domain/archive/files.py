"""The files in a tournament's archive. docs/archives.md gives the format."""

from collections.abc import Mapping
from typing import Any

import msgspec

from domain.canonical import digest, encode
from domain.codec import Codec
from domain.game import Event
from domain.policy import FIRST_POLICY
from domain.signature import SigningKey
from domain.tournament import events
from domain.tournament.standings import standings
from domain.tournament.state import EntrantStatus, TournamentState

FORMAT = "kifu-archive"
FORMAT_VERSION = 2

MANIFEST = "manifest.json"
LOG = "log.ndjson"
STANDINGS = "standings.json"

# Some are for the organiser only, and an announcement may have been taken down. No result depends on any of them.
_LEFT_OUT = (
    events.PlayerAdmitted,
    events.InviteIssued,
    events.InviteRedeemed,
    events.AnnouncementMade,
    events.AnnouncementRemoved,
    events.TablePauseNoted,
    events.TableRefereesUpdated,
)

LOG_CODEC = Codec(kind for kind in events.TOPICS.values() if kind not in _LEFT_OUT)
"""For the events that an archive may hold."""


class _Part(msgspec.Struct, frozen=True, rename="camel", forbid_unknown_fields=True, omit_defaults=True):
    pass


class LogLine(_Part, frozen=True):
    version: int
    type: str
    data: dict[str, Any]


class Standing(_Part, frozen=True):
    rank: int
    player: str
    name: str
    points: float
    score_share: float
    opponent_strength: float
    status: EntrantStatus


class Manifest(_Part, frozen=True):
    format: str
    format_version: int
    tournament: str
    version: int
    """The tournament's version, which counts the events that the log leaves out too."""
    files: dict[str, str]
    """The SHA-256 of every other file, by name."""
    signature: str | None = None


class ManifestClaims(_Part, frozen=True):
    tournament: str
    version: int
    manifest: str


def table_file(match_id: str) -> str:
    return f"tables/{match_id}.json"


def log_line(version: int, event: Event) -> bytes:
    """The event's line, with its line break. It is empty for an event that an archive leaves out."""
    if isinstance(event, _LEFT_OUT):
        return b""
    data = msgspec.json.decode(LOG_CODEC.encode(event))
    return msgspec.json.encode(LogLine(version, event.topic, data)) + b"\n"


def standings_of(state: TournamentState, names: Mapping[str, str]) -> list[Standing]:
    return [
        Standing(
            rank=line.rank,
            player=line.player,
            name=names[line.player],
            points=line.points,
            score_share=line.score_share,
            opponent_strength=line.opponent_strength,
            status=line.status,
        )
        for line in standings(state)
    ]


def claims_of(manifest: Manifest) -> ManifestClaims:
    """What the signature of this manifest must say."""
    unsigned = msgspec.structs.replace(manifest, signature=None)
    return ManifestClaims(manifest.tournament, manifest.version, digest(encode(unsigned)))


def _format_version(state: TournamentState) -> int:
    """The oldest that can hold the tournament, so that an older verifier still reads what it can judge."""
    needs_more = state.terms.policy > FIRST_POLICY or state.edits or state.referee_changes
    return FORMAT_VERSION if needs_more else 1


def signed_manifest(state: TournamentState, files: dict[str, str], key: SigningKey) -> Manifest:
    manifest = Manifest(FORMAT, _format_version(state), state.terms.id, state.version, files)
    return msgspec.structs.replace(manifest, signature=key.sign(claims_of(manifest)))
