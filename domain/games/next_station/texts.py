"""Next Station's catalogue."""

from domain.language import Catalogue

_texts = Catalogue("domain.games.next_station")
_, ngettext, pgettext = _texts.gettext, _texts.ngettext, _texts.pgettext
