"""A match's own event is secret until it is listed."""

import msgspec
import pytest

from domain.game import SPECTATOR
from domain.match import events, permitted, referee
from domain.match.sight import OPEN_SIGHT, Sight, shown
from domain.match.terms import ClockKind, ClockRule, ForkPoint, Terms
from tests.domain.match.mix import act_at_random
from tests.domain.match.table import REFEREE, TOKYO, Table

PUBLIC = Sight(SPECTATOR)


def data_of(match, entry, sight):
    return msgspec.to_builtins(shown(match, entry, sight, str).data, order="deterministic")


def test_all_of_todays_data_shows_but_the_secret_and_the_entropy():
    met = set()
    for seed in range(3):
        table = Table(TOKYO, 3, seed, clock=ClockRule(ClockKind.BANK, 300), fork=ForkPoint("parent", 1), release_at=5)
        for _ in range(150):
            act_at_random(table)
        table.do(REFEREE, referee.set_result, [referee.Placing(seat, 1, 9) for seat in range(3)], "Time")
        for entry in table.match.entries:
            if isinstance(entry.event, events.MatchEvent):
                whole = msgspec.to_builtins(entry.event)
                public = {name: value for name, value in whole.items() if name not in ("secret", "entropy")}
                assert data_of(table.match, entry, OPEN_SIGHT) == whole
                assert data_of(table.match, entry, PUBLIC) == public
                met.add(entry.event.topic)

    assert len(met) >= 11


@pytest.mark.parametrize("sight", [PUBLIC, OPEN_SIGHT])
def test_a_new_type_shows_no_data_no_seat_and_a_neutral_sentence(sight):
    # Direct subclasses of MatchEvent join every game's topics, so this one stands a level below.
    class HandPeeked(events.PlayerLeft, frozen=True):
        topic = "HandPeeked"
        card: str

    match = Table(TOKYO).match
    entry = msgspec.structs.replace(match.entries[1], event=HandPeeked(1, "ace"))

    seen = shown(match, entry, sight, str)

    assert (seen.text, seen.seat, seen.data) == ("The log has a new entry.", None, None)


def test_a_field_that_is_not_listed_is_left_out_at_any_depth(monkeypatch):
    match = Table(TOKYO).match
    for kind, name in ((Terms, "commitment"), (events.PlayerJoined, "player")):
        monkeypatch.setitem(permitted._PUBLIC, kind, tuple(set(permitted._PUBLIC[kind]) - {name}))

    terms = data_of(match, match.entries[0], PUBLIC)["terms"]

    assert "commitment" not in terms and terms["game"] == TOKYO.id
    assert data_of(match, match.entries[1], PUBLIC) == {"seat": 0}
