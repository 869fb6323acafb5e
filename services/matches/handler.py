"""Runs a caller's command on a match: authorise, load, decide, append, announce, present."""

from functools import partial

from msgspec.structs import replace

from domain.match.state import MatchState
from domain.match.terms import Status
from domain.refusal import Refusal
from services.matches.commands import Command
from services.matches.presenter import Presenter
from services.matches.quotas import Quotas
from services.matches.repository import MatchRepository
from services.matches.shapes import Match
from services.matches.visibility import require_visible
from services.meeting.admission import Admission
from services.meeting.departure import withdraw_from
from services.players.caller import Caller


class MatchHandler:
    def __init__(self, matches: MatchRepository, quotas: Quotas, presenter: Presenter, admission: Admission) -> None:
        self._matches = matches
        self._quotas = quotas
        self._presenter = presenter
        self._admission = admission

    async def handle(self, caller: Caller, match_id: str, command: Command, invite: str | None = None) -> Match:
        """Run one command, store its events, and return the caller's view. Subscribers are woken once they are durable.

        If the caller's idempotency key was used before, nothing is stored, and the view is of the match as it is now.
        """
        allowance = await self._quotas.allowance(caller, takes_seat=command.takes_seat)
        decide = partial(command.decide, allowance=allowance)

        async with self._matches.edit(match_id, caller.key) as edit:
            # There is another attempt only if another node has changed the match.
            while not edit.done:
                try:
                    require_visible(edit.match, match_id, caller.player, invite)
                    if command.takes_seat:
                        await self._admission.require_admitted(edit.match, caller.id)
                    draft = await edit.draft(decide, actor=caller.id)
                except Refusal as refusal:
                    await edit.refuse(refusal)
                else:
                    await edit.commit_draft(draft)

        match = edit.match
        if command.ends_a_wait and match.status is Status.ACTIVE:
            match = await self._resign_closed_accounts(match)
        # One who has just left a private match sees it this last time, but not by repeating the request later.
        if match.entries[-1].actor != caller.player:
            require_visible(match, match_id, caller.player, invite)
        signs = command.gives_receipt or command.gives_signed_receipt
        view = await (self._presenter.signed_match if signs else self._presenter.match)(match, caller.player)
        return replace(view, receipt=match.head) if command.gives_receipt else view

    async def _resign_closed_accounts(self, match: MatchState) -> MatchState:
        """One who closes their account after their reveal keeps the seat. Nobody should wait for them now."""
        for player in await self._admission.closed_accounts(match):
            match = await self._matches.change(match.terms.id, partial(withdraw_from, player))
        return match
