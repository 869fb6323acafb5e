"""Says what a record shows about its fair deal, and what only a receipt can."""

from collections.abc import Collection, Mapping

from domain.match import events
from domain.match.state import MatchState
from domain.match.verdict import Verdict
from domain.refusal import quoted

# 128 bits take 22 characters in base64.
_SHORTEST_STRONG_ENTROPY = 22


def report_fair_deal(match: MatchState, covered: Collection[int], verdict: Verdict) -> None:
    """Add to the verdict on a match whose commands were all given again. `covered` has its receipts' versions."""
    last_join = 0
    reveals: dict[int, int] = {}
    for entry in match.entries:
        match entry.event:
            case events.PlayerJoined():
                last_join = entry.version
            case events.EntropyRevealed(seat=seat, entropy=entropy):
                reveals[seat] = entry.version
                if len(entropy) < _SHORTEST_STRONG_ENTROPY:
                    verdict.notes.append(
                        f"the entropy of seat {seat} is short, so the host may have guessed it from its hash"
                    )
            case events.RevealMissed(seat=seat, player=player):
                how = "left without revealing" if entry.actor else "did not reveal in time"
                verdict.notes.append(f"by the server's account, seat {seat} (player {quoted(player)}) {how}")
    if not reveals:
        return
    verdict.passed.append("fair deal: each reveal matches its hash, and every hash is in the chain before any reveal")
    if match.started:
        _report_order(last_join, reveals, covered, verdict)
    if (first := match.terms.first_seat) is not None:
        verdict.notes.append(f"fair deal: it is a rematch, whose terms fix that seat {first} starts")


def _report_order(last_join: int, reveals: Mapping[int, int], covered: Collection[int], verdict: Verdict) -> None:
    """The host writes the chain, so it could have written it once it knew the entropy. A receipt rules that out."""
    earliest = min((version for version in covered if version >= last_join), default=None)
    later = [str(seat) for seat, version in sorted(reveals.items()) if earliest and version > earliest]
    if not later:
        verdict.notes.append(
            "fair deal: that order is the host's own account. Only a receipt that you held before you revealed "
            f"proves it, such as the one for event {last_join}, and you gave none"
        )
        return
    if len(later) == len(reveals):
        when, who = "any reveal", "you"
    else:
        when, who = f"the reveal of seat {' and of seat '.join(later)}", "you had such a seat, and"
    verdict.passed.append(f"fair deal: the receipt for event {earliest} dates from the full table, before {when}")
    verdict.notes.append(
        f"fair deal: nobody could steer it if {who} held that receipt before you revealed, "
        "and your seat shows your own fresh entropy"
    )
