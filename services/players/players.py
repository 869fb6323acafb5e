"""Use cases that create, find, rename and ban players."""

from collections.abc import Callable, Sequence
from typing import Annotated

from domain.forms import one_line
from domain.game import Event
from domain.language import N_, _
from domain.match.terms import ADMIN
from domain.refusal import Code, Refusal, forbidden, invalid, quoted
from domain.shape import Shape, doc
from services import limits
from services.ambient import Clock, Ids, tidy_id
from services.hub import Hub
from services.players import account
from services.players.account import Account, PlayerRegistered, TokenRevoked
from services.players.caller import Caller
from services.players.minting import mint
from services.players.names import Names, Player
from services.rates.throttle import Throttle
from services.store.event_store import EventStore
from services.store.keys import subject_of
from services.store.streams import Repository

RENAME_RATE = "10/hour"

_CACHED_EVENTS = 2_000_000


class NewPlayer(Shape, frozen=True):
    """A player with its first token."""

    id: Annotated[str, doc("The player's id.")]
    name: Annotated[str, doc("The player's name.")]
    token: Annotated[str, doc("Send it as `Authorization: Bearer TOKEN`. It is shown only this once.")]


class Players:
    def __init__(
        self,
        store: EventStore,
        hub: Hub,
        names: Names,
        throttle: Throttle,
        clock: Clock,
        ids: Ids,
        *,
        registration: bool,
    ) -> None:
        self.accounts = Repository(store, hub, account.ACCOUNT_STREAMS, _CACHED_EVENTS)
        self._store = store
        self._limit_renames = throttle.limit(N_("renames"), RENAME_RATE)
        self._now = clock.now
        self._ids = ids
        self._names = names
        self._throttle = throttle
        self._registration = registration

    async def register(self, caller: Caller, name: str) -> NewPlayer:
        if not caller.is_admin:
            if not self._registration:
                raise forbidden(
                    _("Registration is closed on this server. Ask its host for a token."), key="registration-closed"
                )
            await self._throttle.registration(caller.address)
        id, name = self._ids.id(), one_line(name, _("A name"), limits.NAME)
        secret, token = mint(id, caller, at=self._now())
        await self._names.add({id: name})
        made = await self.accounts.change(id, lambda known: [PlayerRegistered(id, self._now()), token], caller.key)
        if made.id != id:
            await self._names.erase(id)
            secret, token = mint(made.id, caller, at=self._now())
        return NewPlayer(made.id, name, secret if token.id in made.tokens else "")

    async def ensure(self, id: str, name: str) -> Account:
        """A player whose id comes from elsewhere, such as a host's own accounts."""
        if known := await self.accounts.get(id):
            return known
        await self._names.add({id: name})
        return await self.accounts.change(id, lambda known: [] if known else [PlayerRegistered(id, self._now())])

    async def account(self, id: str) -> Account | None:
        """`kifu admin-token` changes the admin's account from outside, even under a lone node."""
        return await (self.accounts.latest if id == ADMIN else self.accounts.get)(id)

    async def find(self, id: str) -> Player:
        return await self._names.one_shown((await self.existing(id)).id)

    async def admin_token(self) -> str:
        """For whoever can open the store. It revokes the admin's earlier stored tokens."""
        secret, token = mint(ADMIN, at=self._now())
        await self.ensure(ADMIN, "The admin")
        await self.change(
            Caller(), ADMIN, lambda known: [*(TokenRevoked(id, self._now()) for id in known.tokens), token]
        )
        return secret

    async def ban(self, caller: Caller, id: str, reason: str | None) -> Player:
        """No reason lifts the ban."""
        caller.require_admin()
        if tidy_id(id) == ADMIN:
            raise invalid("The admin cannot be banned.", key="admin-cannot-be-banned")
        event: Event = account.PlayerUnbanned(self._now())
        if reason is not None:
            event = account.PlayerBanned(one_line(reason, _("A reason"), limits.REASON), self._now())
        return await self._names.one((await self.change(caller, id, lambda known: [event])).id)

    async def rename(self, caller: Caller, typed: str) -> Player:
        if caller.is_admin:
            raise forbidden("The admin's name is fixed.", key="admin-name-fixed")
        name = one_line(typed, _("A name"), limits.NAME)
        if not await self.is_repeat(caller):
            await self._limit_renames(caller.id)
            await self._store_name(caller, caller.id, name)
        return await self._names.one(caller.id)

    async def name_if_unnamed(self, id: str, name: str, *, placeholder: str) -> None:
        """For a player who came before the host's tokens had a name for them."""
        if name != placeholder and (await self._names.one(id)).name == placeholder:
            await self._store_name(Caller(), id, name)

    async def is_repeat(self, caller: Caller) -> bool:
        """Whether the caller's key was used before. Ask before writing beside the log, where no key protects."""
        return bool(caller.key and await subject_of(self._store, caller.key))

    async def _store_name(self, caller: Caller, id: str, name: str) -> None:
        await self._names.change(id, name)
        if (await self.change(caller, id, lambda _: [account.NameChanged(self._now())])).closed:
            await self._names.erase(id)

    async def existing(self, id: str) -> Account:
        """Refuses with NOT_FOUND if there is no such player."""
        return _existing(await self.account(id), id)

    async def change(self, caller: Caller, id: str, decide: Callable[[Account], Sequence[Event]]) -> Account:
        """Store what `decide` returns for an existing player, once for the caller's key. It checks no access."""
        return await self.accounts.change(id, lambda known: decide(_existing(known, id)), caller.key)


def _existing(known: Account | None, id: str) -> Account:
    if known is None:
        raise Refusal(Code.NOT_FOUND, _("There is no player {id}.").format(id=quoted(id)), key="no-such-player")
    return known
