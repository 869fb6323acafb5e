"""The translations of this package's texts."""

from domain.language import Catalogue

_texts = Catalogue("services")
_, ngettext, pgettext = _texts.gettext, _texts.ngettext, _texts.pgettext
