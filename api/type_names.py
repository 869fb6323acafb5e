"""Lets a game keep working when the server has since taken the name of one of its types."""

import re
from contextlib import suppress
from typing import Any

from api.logs import logger
from domain.game import Game
from domain.match.payloads import MATCH_PAYLOAD_TYPES
from domain.shape import named_types

_LATER_NAMES = """
    BlockList ChatMessage ChatRoom EventPayload FeedKind FoundPlayer JsonPatchOperation MatchCall MatchChallenge
    MatchEndReason MatchFinality MatchInvitation MatchPresence MatchRatings MatchResultPreview MatchResultWarning
    MatchRuling MatchScoreHistory MatchScores MatchSnapshot MatchTakebackPreview MatchUnratedReason NewLogin
    OAuthAppKind OAuthRedirect OAuthRequest OAuthScope PatchOption PlayerAccount PlayerGameTally PlayerNotice
    PlayerNoticeKind PlayerNoticeStanding PlayerProfile RecordConnection RecordEdge RecoveredPlayer RecoveryLink
    RematchOffer ResultSummary SeatLeftReason ServerKey ServerKeySet SetAsideStream SignUpColumn SignUpCorrection
    SignUpEncoding SignUpOutcome SignUpPreview SignUpQuestion SignUpRow SignUpTopic SignUpWarning SignedInPlayer
    StandingSummary TournamentAction TournamentAnnouncement TournamentArchive TournamentAttention TournamentBreak
    TournamentDesk TournamentDeskSeat TournamentDeskTable TournamentEndReason TournamentInviteConnection
    TournamentInviteDetails TournamentInviteEdge TournamentInviteStatus TournamentOwnTable TournamentPlayerAction
    TournamentPlayerActions TournamentQrCode TournamentRole TournamentRoundToCome TournamentSeat
    TournamentTableEnding UndoKind
"""
_TAKEN_LATER = re.compile(f"({'|'.join(_LATER_NAMES.split())})(Connection|Edge|Input|Payload)?")


def was_free(name: str) -> bool:
    """Whether the server has a type of this name, which the first release left to games."""
    return bool(_TAKEN_LATER.fullmatch(name)) or any(kind.__name__ == name for kind in MATCH_PAYLOAD_TYPES)


def give_way(game: Game[Any]) -> None:
    """Put the game's id before each such name in its views and details. It renames the game's own classes."""
    prefix = re.sub(r"[\W_]|^\d+", "", game.id.title()) or "Game"
    # `require_servable` names a type that cannot be inspected.
    with suppress(TypeError, NameError):
        for kind in named_types([game.view_type, game.details_type]):
            name = kind.__name__
            if was_free(name) and kind.__module__.partition(".")[0] not in ("api", "domain", "services"):
                kind.__name__ = prefix + name
                logger.warning(
                    "kifu has a type called %s, so that of %s is served as %s.", name, game.id, prefix + name
                )
