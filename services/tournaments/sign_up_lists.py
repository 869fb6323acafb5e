"""Previews a sign-up list, and enters it. Both read it in the same way."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from domain.language import current_language, in_language
from domain.sign_up import reading
from domain.sign_up.choices import Choices
from domain.sign_up.reading import Reading
from domain.sign_up.workbook import is_workbook
from domain.tournament import guards
from services import limits
from services.players.caller import Caller
from services.players.names import Names
from services.rates.throttle import Throttle
from services.tournaments.invite_shapes import TournamentInvites
from services.tournaments.invites import Invites
from services.tournaments.sign_up_preview import Field, preview_of
from services.tournaments.sign_up_shapes import SignUpPreview
from services.tournaments.sign_up_workbooks import Workbooks
from services.tournaments.store import TournamentStore
from services.work.threads import WorkThreads

T = TypeVar("T")

# In units of --work-rate.
_BYTES_FOR_A_UNIT = 5
_WORKBOOK_PRICE = 20_000


class SignUpList(NamedTuple):
    """A list as it was sent. Exactly one field is set."""

    names: Sequence[str] = ()
    pasted: str | None = None
    text: str | None = None
    file: bytes | None = None

    @property
    def size(self) -> int:
        return len(self.file or self.text or self.pasted or "") + sum(map(len, self.names))


class SignUpLists:
    def __init__(
        self, store: TournamentStore, invites: Invites, names: Names, throttle: Throttle, work: WorkThreads
    ) -> None:
        self._store = store
        self._invites = invites
        self._names = names
        self._throttle = throttle
        self._work = work
        self._workbooks = Workbooks()

    async def preview(self, caller: Caller, id: str, sent: SignUpList, choices: Choices) -> SignUpPreview:
        read = await self._read(caller, id, sent, choices)
        state = await self._store.get(id)
        await self._throttle.work(caller, len(state.entrants))
        field = Field(state, await self._invites.known_names(state), await self._names.of(state.entrants))
        return await self._in_thread(preview_of, read, field, caller.id, not sent.names)

    async def enter(self, caller: Caller, id: str, sent: SignUpList, choices: Choices) -> TournamentInvites:
        """It refuses a list about which anything is unsure."""
        read = await self._read(caller, id, sent, choices)
        return await self._invites.enter(caller, id, read.names(), from_file=not sent.names)

    def close(self) -> None:
        self._workbooks.close()

    async def _read(self, caller: Caller, id: str, sent: SignUpList, choices: Choices) -> Reading:
        guards.require_organiser(await self._store.get(id), caller.id)
        reading.require_small(sent.size)
        price = sent.size // _BYTES_FOR_A_UNIT
        if sent.file and is_workbook(sent.file):
            await self._throttle.work(caller, price + _WORKBOOK_PRICE)
            return await self._workbooks.read(sent.file, choices, caller.owner)
        await self._throttle.work(caller, price)
        return await self._in_thread(_read_text, sent, choices)

    async def _in_thread(self, function: Callable[..., T], *arguments: Any) -> T:
        return await self._work.run(in_language, current_language(), function, *arguments)


def _read_text(sent: SignUpList, choices: Choices) -> Reading:
    if sent.file is not None:
        return reading.read_file(sent.file, choices, limits.NAME)
    if sent.text is not None:
        return reading.read_text(sent.text, choices, limits.NAME)
    if sent.pasted is not None:
        return reading.read_pasted(sent.pasted, choices, limits.NAME)
    return reading.read_array(sent.names, choices, limits.NAME)
