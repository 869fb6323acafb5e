"""The codec, and records whose events are in an older shape."""

import copy

import msgspec
import pytest

from domain.codec import Codec, UnknownEvent
from domain.game import Event
from domain.match.events import topics
from domain.match.terms import ClockKind, ClockRule
from domain.tournament import events as tournament
from domain.tournament.terms import USUAL_POINTS, Format, TournamentTerms
from tests.api.cli.shell import run
from tests.domain.match.forger import changed, fault_of, index_of, rechained, verdict_of
from tests.domain.match.table import Table
from tests.services.authoring import sticks


def count_from_sticks(data):
    if "sticks" in data:
        data["count"] = data.pop("sticks")
        data["burnt"] = 0
    return data


def take_from_count(data):
    if "count" in data:
        data["take"] = {"count": data.pop("count")}
    return data


class Take(msgspec.Struct, frozen=True):
    count: int


class Took(Event, frozen=True):
    topic = "Took"
    former_topics = ("SticksTaken",)
    upcasters = (count_from_sticks, take_from_count)
    seat: int
    take: Take
    burnt: int = 0


class LaterSticks(sticks.Sticks):
    """The same rules, two releases on."""

    event_types = (sticks.HeapLaid, Took, sticks.SticksWon)

    def decide(self, state, seat, move, chance):
        taken, *rest = super().decide(state, seat, move, chance)
        return [Took(seat, Take(taken.sticks)), *rest]

    def evolve(self, state, event):
        return super().evolve(state, self._as_before(event))

    def view_event(self, event, viewer):
        return super().view_event(self._as_before(event), viewer)

    def _as_before(self, event):
        return sticks.SticksTaken(event.seat, event.take.count) if isinstance(event, Took) else event


LATER = {"sticks": LaterSticks()}


@pytest.mark.parametrize(
    ("topic", "data"),
    [
        ("SticksTaken", {"seat": 1, "sticks": 2}),
        ("Took", {"seat": 1, "count": 2}),
        ("Took", {"seat": 1, "take": {"count": 2}, "follows": "abc"}),
    ],
)
def test_every_shape_reads_as_todays_event(topic, data):
    codec, before = Codec([Took]), copy.deepcopy(data)

    assert codec.decode(topic, msgspec.json.encode(data)) == codec.convert(topic, data) == Took(1, Take(2))
    assert data == before


def test_what_cannot_be_read_raises_one_of_two_errors():
    class Fragile(Event, frozen=True):
        topic = "Fragile"
        upcasters = (lambda data: data["missing"],)

    codec = Codec([Took, Fragile])

    with pytest.raises(UnknownEvent):
        codec.decode("Other", b"{}")
    for topic, data in (("Took", b"[]"), ("Took", b'{"seat'), ("Took", b"{}"), ("Fragile", b"{}")):
        with pytest.raises(msgspec.DecodeError):
            codec.decode(topic, data)


def test_a_former_topic_cannot_be_taken_again_and_is_not_inherited():
    class TookAgain(Took, frozen=True):
        topic = "TookAgain"

    class Clashing(LaterSticks):
        event_types = (Took, sticks.SticksTaken)

    assert type(Codec([Took, TookAgain]).convert("SticksTaken", {"seat": 0, "sticks": 1})) is Took
    with pytest.raises(ValueError, match="share the topic SticksTaken"):
        topics(Clashing())


def test_a_tournaments_floats_and_number_keys_come_back():
    clock = ClockRule(ClockKind.BANK, 60)
    terms = TournamentTerms("id", "Cup", "org", "sticks", Format.SWISS, 2, {"a": 1}, USUAL_POINTS, 2.5, 8, clock=clock)
    event, codec = tournament.TournamentCreated(terms, at=5), Codec(tournament.TOPICS.values())
    stored = msgspec.json.decode(codec.encode(event))

    assert stored == msgspec.json.decode(msgspec.json.encode(event))
    assert codec.decode(event.topic, codec.encode(event)) == event
    assert codec.convert(event.topic, stored | {"follows": "abc"}) == event


@pytest.fixture(scope="module")
def old_record():
    """Begun under one release and finished under the other."""
    table = Table(sticks.Sticks()).play_on(2)
    table.match.game = LATER["sticks"]
    return table.play_on().record()


@pytest.mark.parametrize("finished_later", [False, True])
def test_a_record_in_an_older_shape_is_sound_and_replays(old_record, finished_later, tmp_path):
    record = old_record if finished_later else Table(sticks.Sticks()).play_on().record()
    (file := tmp_path / "record.json").write_bytes(msgspec.json.encode(record))
    games = f"--games={__name__}:LaterSticks"

    code, said = run("verify", file, games, "--receipt", record["head"])

    assert (code, said.splitlines()[-1]) == (0, "SOUND")
    assert run("replay", file, games)[1].count("] p") == len(record["moves"])


@pytest.mark.parametrize(
    ("topic", "path", "to", "fault"),
    [
        ("SticksTaken", ["data", "sticks"], 9, "`data.take.count` is 9"),
        ("SticksTaken", ["data", "bonus"], 1, "a field in its data that kifu does not write"),
        ("SticksTaken", ["step"], 0, "`step` is 0"),
        ("Took", ["data", "take", "bonus"], 1, "a field in its data that kifu does not write"),
        ("Took", ["data", "burnt"], 0, "a field in its data that kifu does not write"),
    ],
)
def test_an_older_shape_hides_no_forgery(old_record, topic, path, to, fault):
    forged = changed(old_record, index_of(old_record, topic), *path, to=to)

    assert not verdict_of(old_record, games=LATER).skipped
    assert "does not match its hash" in fault_of(forged, games=LATER)
    assert fault in fault_of(rechained(forged), games=LATER)
