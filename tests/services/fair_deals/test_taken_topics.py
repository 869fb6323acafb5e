"""A game from outside may have had an event called `RevealMissed` before fair deals did."""

from msgspec.structs import replace

from kifu.game import Event, Shown
from tests.domain.match.forger import verdict_of
from tests.harness import play_on, refusal
from tests.services.authoring.sticks import Sticks
from tests.services.fair_deals.calls import create, misses


class Fumbled(Event, frozen=True):
    topic = "RevealMissed"
    sticks: int


class FumbledSticks(Sticks):
    id, name = "fumbled-sticks", "Fumbled Sticks"
    event_types = (*Sticks.event_types, Fumbled)

    def setup(self, state, chance):
        return [*super().setup(state, chance), Fumbled(1)]

    def evolve(self, state, event):
        if isinstance(event, Fumbled):
            return replace(state, heap=state.heap - event.sticks)
        return super().evolve(state, event)

    def view_event(self, event, viewer):
        return Shown("A stick falls.", data=event) if isinstance(event, Fumbled) else super().view_event(event, viewer)


def test_the_game_keeps_its_topic_and_has_no_fair_deal(start_node):
    node = start_node(games=f"{__name__}:FumbledSticks")
    id, players = node.match(FumbledSticks.id)

    assert play_on(id, players)["status"] == "FINISHED"
    assert [each["data"] for each in players[0].events(id) if each["type"] == "RevealMissed"] == [{"sticks": 1}]
    assert not verdict_of(players[0].get(f"/v1/matches/{id}/record"), games={FumbledSticks.id: FumbledSticks()}).skipped
    assert misses(players[0]) == (0, 0)
    assert players[0].get(f"/v1/players/{players[0].id}/profile")["games"][0]["played"] == 1
    assert refusal(create, players[0], game=FumbledSticks.id).problem["key"] == "no-fair-deal-in-game"
