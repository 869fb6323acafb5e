"""Yokohama's translations."""

from domain.language import Catalogue

_texts = Catalogue("domain.games.yokohama")
_, ngettext, pgettext = _texts.gettext, _texts.ngettext, _texts.pgettext
