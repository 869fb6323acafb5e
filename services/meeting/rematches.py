"""Rematches. Each offer's id follows from the finished match, so all who ask meet in one match on any node."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from domain.language import _
from domain.match import rematch
from domain.match.draft import Draft
from domain.match.state import MatchState
from domain.refusal import Code, Refusal, forbidden
from domain.shape import Shape, doc
from services.ambient import derived_id
from services.matches.commands import KeepOrTakeSeat, tidy_hash
from services.matches.handler import MatchHandler
from services.matches.presenter import Presenter
from services.matches.quotas import Quotas
from services.matches.repository import MatchRepository
from services.matches.shapes import Match
from services.matches.visibility import may_see
from services.meeting.admission import Admission
from services.players.caller import Caller

MOST_OFFERS = 5


class RematchOffer(Shape, frozen=True):
    """Where the rematch of a match stands."""

    match: Annotated[Match | None, doc("The newest that was offered. Null if there is none that the caller may see.")]
    can_ask: Annotated[bool, doc("Whether the rules of rematches let the caller offer one, or accept this one.")]


class Rematches:
    def __init__(
        self,
        matches: MatchRepository,
        handler: MatchHandler,
        quotas: Quotas,
        presenter: Presenter,
        admission: Admission,
        secret: str,
    ) -> None:
        self._matches = matches
        self._handler = handler
        self._quotas = quotas
        self._presenter = presenter
        self._admission = admission
        self._secret = secret

    async def ask(self, caller: Caller, match_id: str, entropy: str, entropy_hash: str = "") -> Match:
        """Seat the caller in the rematch, and offer one if none stands."""
        if made := await self._matches.made_with(caller.key):
            return await self._presenter.signed_match(made, caller.id)
        join = KeepOrTakeSeat(entropy, tidy_hash(entropy_hash))
        parent = await self._matches.visible(match_id, caller.id)
        while True:
            offers = await self._offers(parent)
            _require_may_ask(parent, offers, caller.id)
            if not offers or offers[-1].called_off:
                if offered := await self._offer(caller, parent, self._id(parent, len(offers)), join):
                    return await self._presenter.signed_match(offered, caller.id)
                continue
            try:
                return await self._handler.handle(caller, offers[-1].terms.id, join)
            except Refusal:
                standing = await self._matches.get(offers[-1].terms.id)
                if not (standing and standing.called_off):
                    raise

    async def newest(self, caller: Caller, match_id: str, invite: str | None) -> RematchOffer:
        parent = await self._matches.visible(match_id, caller.player, invite)
        offers = await self._offers(parent)
        # A token that is limited to the finished match counts as none in its rematch.
        player = caller.player if caller.match is None else None
        shown = None
        if offers and may_see(offers[-1], player, invite=None):
            shown = await self._presenter.match(offers[-1], player)
        try:
            _require_may_ask(parent, offers, player)
        except Refusal:
            return RematchOffer(shown, can_ask=False)
        return RematchOffer(shown, can_ask=True)

    async def _offers(self, parent: MatchState) -> list[MatchState]:
        """Oldest first. All but the last were called off."""
        offers: list[MatchState] = []
        while offer := await self._matches.get(self._id(parent, len(offers))):
            offers.append(offer)
            if not offer.called_off:
                break
        return offers

    async def _offer(self, caller: Caller, parent: MatchState, id: str, join: KeepOrTakeSeat) -> MatchState | None:
        """None if another request has just made this offer."""
        build = partial(rematch.new_rematch, parent, caller.id, id=id, seed=self._matches.ids.seed())
        match = self._matches.guard.call_early(parent.terms.game, build)
        await self._admission.require_invitable(caller.id, match.terms.invited)
        allowance = await self._quotas.allowance(caller, takes_seat=True)

        def seat_players(draft: Draft) -> None:
            allowance.require_another_match()
            rematch.seat_asker_and_bots(draft, parent, join.entropy, join.entropy_hash)

        return await self._matches.create_if_new(match, caller.id, seat_players, caller.key)

    def _id(self, parent: MatchState, number: int) -> str:
        return derived_id(self._secret, f"rematch/{parent.terms.id}/{number}")


def _require_may_ask(parent: MatchState, offers: Sequence[MatchState], player: str | None) -> None:
    rematch.require_possible(parent, player)
    if not offers or not offers[-1].called_off:
        return
    if offers[-1].declined and player not in offers[-1].declined:
        raise forbidden(
            _("The rematch was declined. Only the player who declined it may offer another."), key="rematch-declined"
        )
    if len(offers) >= MOST_OFFERS:
        raise Refusal(
            Code.LIMIT_REACHED,
            _("This match has had {most} offers of a rematch, the limit.").format(most=MOST_OFFERS),
            key="too-many-rematch-offers",
        )
