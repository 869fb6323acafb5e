"""Plays the bots' moves, within a time limit and with a fair share for each owner."""

import logging
from functools import partial
from random import Random

from domain.game import Viewer
from domain.match import moves
from domain.match.draft import Draft
from domain.match.state import MatchState
from domain.match.terms import Bot
from services import limits
from services.matches.duties import Duties, OwnerOf
from services.matches.repository import MatchRepository
from services.work.background import Background
from services.work.fair_queue import FairQueue, current_owner
from services.work.processes import WorkProcesses

logger = logging.getLogger("kifu")

_MATCHES_AT_ONCE = 32
_MATCHES_PER_OWNER = 4


def bots_to_act(match: MatchState) -> list[int]:
    return [seat for seat in match.waiting_for if match.bot_at(seat)]


class BotRunner:
    """Two nodes may play the same bot at once. The stream's version lets only one of them store a move."""

    def __init__(
        self,
        matches: MatchRepository,
        background: Background,
        processes: WorkProcesses,
        *,
        owner_of: OwnerOf,
        most_events: int,
    ) -> None:
        self._matches = matches
        self._processes = processes
        self._random = Random()
        self.duties = Duties(
            matches,
            background,
            is_due=lambda match: bool(bots_to_act(match)),
            act=self._play,
            queue=FairQueue(slots=_MATCHES_AT_ONCE, per_owner=_MATCHES_PER_OWNER),
            owner_of=owner_of,
            most_events=most_events,
        )

    def notice(self, match: MatchState) -> None:
        """Have the match's bots move, if it waits for any."""
        if bots_to_act(match):
            self.duties.attend(match.terms.id)

    async def _play(self, match: MatchState) -> None:
        chosen = {seat: await self._choose(match, seat) for seat in bots_to_act(match)}
        self.notice(await self._matches.change(match.terms.id, partial(_play_chosen, match, chosen)))

    async def _choose(self, match: MatchState, seat: int) -> str:
        """The bot's move. If it fails, hangs or cheats, the error is logged and the default move is played."""
        game = match.game
        guarded = partial(self._matches.guard.call, match)
        legal = guarded(game.legal_moves, match.play, seat)
        if match.bot_at(seat) is Bot.RANDOM or len(legal) == 1:
            return self._random.choice(legal).notation
        view, random = guarded(game.view, match.play, Viewer(seat)), Random(self._random.getrandbits(64))
        try:
            move = await self._processes.run(
                game.strong_move, view, seat, legal, random, owner=current_owner.get(), seconds=limits.BOT_SECONDS
            )
            if any(move == each.notation for each in legal):
                return move
            logger.error("The bot of %s chose a move that is not listed", game.id)
        except TimeoutError:
            logger.error("The bot of %s took over %s s, and was stopped", game.id, limits.BOT_SECONDS)
        except Exception:
            logger.exception("The bot of %s failed", game.id)
        return guarded(game.default_move, match.play, seat)


def _play_chosen(seen: MatchState, chosen: dict[int, str], draft: Draft) -> None:
    """Play each move that was chosen for the match as the bots saw it, unless their choices may have changed since."""
    match = draft.match
    for seat, move in chosen.items():
        if match.decision(seat) == seen.decision(seat) and match.resigned == seen.resigned:
            moves.play(draft, seat, move)
