"""What an event leaves unsaid and the events before it tell, such as where a President stood."""

from collections.abc import Iterable, Iterator
from itertools import chain

from domain.earlier import Earlier
from domain.games.yokohama.events import Outcome, Played, TechnologyTaken
from domain.games.yokohama.facts import AnyFact
from domain.games.yokohama.facts.base import Activates
from domain.games.yokohama.facts.cards import Slides, TakesCard
from domain.games.yokohama.facts.pieces import Travels
from domain.games.yokohama.terms import is_order

_Takes = tuple[TakesCard, ...]


def _technology_takes(facts: Iterable[AnyFact]) -> _Takes:
    return tuple(fact for fact in facts if isinstance(fact, TakesCard) and not is_order(fact.card))


def _add_technology(takes: _Takes, event: Outcome) -> _Takes:
    return takes + _technology_takes(event.facts) if isinstance(event, TechnologyTaken) else takes


class History:
    """The past as seen from one fact of an event. Each question reads only as far back as it must."""

    def __init__(self, earlier: Iterator[Outcome]) -> None:
        """`earlier` gives the events before this one, newest first."""
        self._earlier = Earlier.of(earlier)
        self._unread = (event for event in self._earlier if isinstance(event, Played))
        self._read: list[Played] = []
        self._own_facts: list[AnyFact] = []

    def add(self, fact: AnyFact) -> None:
        """Move past a fact of the event itself."""
        self._own_facts.append(fact)

    def _moves(self) -> Iterator[Played]:
        yield from self._read
        for event in self._unread:
            self._read.append(event)
            yield event

    def _facts(self) -> Iterator[AnyFact]:
        return chain(reversed(self._own_facts), (fact for move in self._moves() for fact in reversed(move.facts)))

    def president(self, seat: int) -> str | None:
        """The tile of the seat's President, or None for the hand."""
        return next((fact.tile for fact in self._facts() if isinstance(fact, Travels) and fact.seat == seat), None)

    def activated_tile(self) -> str | None:
        """The tile that this event activates, or else the one that was being activated as it began."""
        own = (fact.tile for fact in self._own_facts if isinstance(fact, Activates))
        return next(chain(own, (move.turn.tile for move in self._moves())), None) or None

    def technologies(self, seat: int) -> list[str]:
        """The seat's cards, oldest first."""
        nothing: _Takes = ()
        takes = self._earlier.summary(_add_technology, nothing) + _technology_takes(self._own_facts)
        return [take.card for take in takes if take.seat == seat]

    def emptied_slots(self) -> set[int]:
        """The slots that cards were taken from in this activation."""
        slots = set()
        for fact in self._facts():
            if isinstance(fact, Activates):
                break
            if isinstance(fact, TakesCard):
                slots.add(fact.slot)
        return slots

    def gaps(self) -> list[int]:
        """The slots that the last slide left empty."""
        cards = next((fact.cards for fact in self._facts() if isinstance(fact, Slides)), ())
        return [slot for slot, card in enumerate(cards, 1) if card is None]
