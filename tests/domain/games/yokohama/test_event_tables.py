"""Each game's page lists every event, part and fact, with its fields and their defaults."""

import re

import msgspec
import pytest
from msgspec import inspect

from domain.games.next_station import events as next_station
from domain.games.yokohama import events as yokohama
from tests.harness import ROOT


def structs(kind):
    if isinstance(kind, inspect.StructType):
        yield kind
    parts = [field.type for field in getattr(kind, "fields", ())]
    parts += [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    parts += [getattr(kind, name) for name in ("type", "item_type", "value_type") if hasattr(kind, name)]
    for part in parts:
        yield from structs(part)


def written(field):
    return field.encode_name + ("" if field.required else f"={msgspec.json.encode(field.default).decode()}")


@pytest.mark.parametrize(("page", "events"), [("yokohama.md", yokohama), ("next-station.md", next_station)])
def test_the_page_lists_exactly_what_events_hold(page, events):
    section = (ROOT / "docs" / page).read_text().partition("\n## Events\n")[2].partition("\n## ")[0]
    rows = [[re.findall("`(.+?)`", cell) for cell in row] for row in re.findall(r"(?m)^\|(.+?)\|(.+?)\|", section)]

    assert {name: fields for names, fields in rows for name in names} == {
        getattr(kind.cls, "topic", kind.cls.__name__): [written(field) for field in kind.fields]
        for event in inspect.multi_type_info(events.EVENT_TYPES)
        for kind in structs(event)
    }
