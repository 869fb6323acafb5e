"""A form that is all text is read like any other."""

from enum import Enum

import pytest

from domain.forms import read_form
from domain.refusal import Refusal
from domain.shape import Form


class Pace(Enum):
    QUICK = "q"


class Wish(Form, frozen=True):
    name: str = ""
    pace: Pace | None = None
    seats: int = 1


@pytest.mark.parametrize("others", [{}, {"name": "Aki"}, {"seats": 2}], ids=["alone", "with text", "with a number"])
@pytest.mark.parametrize("from_text", [False, True])
def test_an_enum_is_read_by_its_name_whatever_stands_beside_it(others, from_text):
    assert read_form(Wish, {"pace": "quick"} | others, "it", from_text).pace is Pace.QUICK
    for wrong in ("q", "null"):
        with pytest.raises(Refusal, match="expected one of QUICK"):
            read_form(Wish, {"pace": wrong} | others, "it", from_text)


def test_an_unknown_field_of_text_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match=r"unknown field `nam`\. The fields are name, pace, seats"):
        read_form(Wish, {"nam": "Aki"}, "it")
