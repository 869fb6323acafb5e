"""The game's translations, which are in locales/, and the names of its boats."""

from kifu.game import Catalogue

_catalogue = Catalogue("high_tide")
_, ngettext = _catalogue.gettext, _catalogue.ngettext


def boat_name(boat: str) -> str:
    """What a sentence calls a boat such as `ketch-4`."""
    kind, depth = boat.split("-")
    names = {
        "dory": _("the dory of depth {depth}"),
        "ketch": _("the ketch of depth {depth}"),
        "sloop": _("the sloop of depth {depth}"),
    }
    return names[kind].format(depth=depth)
