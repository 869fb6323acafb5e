"""docs/events.md agrees with the schema."""

import re

import pytest
from graphql import parse, validate

from domain.match.payloads import MATCH_PAYLOAD_TYPES
from domain.match.reasons import MatchEndReason, SeatLeftReason
from tests.api.documents import schema
from tests.harness import ROOT

PAGE = (ROOT / "docs/events.md").read_text("utf-8")


def rows(heading):
    """From the first cell of each row of the section's table to its second."""
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return dict(re.findall(r"^\| `([A-Z]\w+)` \| (.*?) \|", section, re.MULTILINE))


def test_the_page_lists_each_payload_with_its_fields():
    listed = {name: re.findall(r"\w+", fields) for name, fields in rows("Payloads").items()}

    assert listed == {kind.__name__: list(kind.__struct_encode_fields__) for kind in MATCH_PAYLOAD_TYPES}


@pytest.mark.parametrize(
    ("heading", "kind"), [("Why a match ended", MatchEndReason), ("Why a seat left", SeatLeftReason)]
)
def test_the_page_lists_each_reason(heading, kind):
    assert list(rows(heading)) == list(kind)


def test_the_pages_query_is_valid():
    (query,) = re.findall(r"```graphql\n(.*?)```", PAGE, re.DOTALL)

    assert validate(schema(), parse(query)) == []
