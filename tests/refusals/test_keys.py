"""Every refusal has a key, and a key that clients were promised stays."""

import pytest

from tests.refusals import keys

SAMPLE = """
from domain import refusal as no
from domain.refusal import Code, Refusal, forbidden, invalid as bad

forbidden(_("It is {who}'s turn."), key="wait")
Refusal(Code.NOT_FOUND, f"There is no {thing}.", key="wait")
bad("No key.")
bad("Not a literal.", key=f"no-{thing}")
no.illegal("rule", "Not kebab case.", key="No_Key")

class Gone(Refusal):
    def __init__(self):
        super().__init__(Code.INTERNAL, "No key.")

TABLE = (("too-late", "It is too late."), (made_up(), "Not a literal."))
bars = [Bar("end", "Y1", _(reason), key=cause) for cause, reason in TABLE]
"""


@pytest.fixture(scope="module")
def sites():
    return keys.sites()


def test_every_refusal_has_a_literal_key(sites):
    assert [site.where for site in sites if site.key is None] == []


def test_no_listed_key_has_vanished(sites):
    assert keys.vanished(keys.PAGE.read_text("utf-8"), sites) == []


def test_the_list_is_up_to_date(sites):
    assert keys.PAGE.read_text("utf-8") == keys.page(sites), keys.__doc__


def test_the_key_of_a_429_tells_a_rate_from_a_count(sites):
    """Clients retry the one and not the other, as docs/errors.md says."""
    limited = {site.key for site in sites if site.code == "RATE_LIMITED"}
    assert {key for key in limited if not key.startswith("too-many-")} == {"rate-exceeded"}


def test_the_checks_find_each_kind_of_fault():
    found = keys.sites_in({"sample.py": SAMPLE})
    assert {site.where for site in found if site.key is None} == {f"sample.py:{line}" for line in (7, 8, 9, 13, 16)}
    page = keys.page(found)
    assert page.splitlines()[-3:] == [
        "|---|---|---|",
        "| `too-late` | `ILLEGAL_MOVE` | It is too late. |",
        "| `wait` | `FORBIDDEN`, `NOT_FOUND` | It is …'s turn. |",
    ]
    assert keys.vanished(page, found) == []
    assert keys.vanished(page, found[2:]) == ["wait"]
