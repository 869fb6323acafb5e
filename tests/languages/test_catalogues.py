"""Every text has a translation in every language, and every translation has a text."""

import pytest
from babel.messages import Catalog

from tests.languages import catalogues


def test_french_and_italian_are_there():
    assert {"fr", "it"} <= set(catalogues.languages())


@pytest.mark.parametrize(
    ("package", "language"),
    [(package, each) for package in catalogues.SOURCES for each in catalogues.languages(package)],
)
def test_no_entry_is_missing_or_stale(package, language):
    path = catalogues.ROOT / package / "locales" / f"{language}.po"
    catalogue = catalogues.read(path) if path.exists() else Catalog()
    assert list(catalogues.faults(catalogues.texts(package), catalogue)) == [], catalogues.__doc__


def test_the_check_finds_each_kind_of_fault():
    wanted, catalogue = Catalog(), Catalog("fr")
    for text in ("Pass", "Draw", "Take", "Pay {yen}", "Fine"):
        wanted.add(text)
    catalogue.add("Draw", "")
    catalogue.add("Take", "Prendre", flags=["fuzzy"])
    catalogue.add("Pay {yen}", "Payer {yens}")
    catalogue.add("Fine", "Bien")
    catalogue.add("Gone", "Parti")

    assert list(catalogues.faults(wanted, catalogue)) == [
        "missing: Pass",
        "missing: Draw",
        "unsure: Take",
        "other placeholders: Pay {yen}",
        "stale: Gone",
    ]
