"""What people call each tile. Each preposition has its own text, as many languages join it with the article."""

from typing import NamedTuple

from domain.games.yokohama.terms import title
from domain.language import _, cached_by_language, pgettext


class TileName(NamedTuple):
    """In French: Port, le Port, sur le Port, au Port, du Port."""

    alone: str
    the: str
    on: str
    to: str
    from_: str


@cached_by_language(maxsize=256)
def tile_name(tile: str) -> TileName:
    area, _hyphen, number = tile.rpartition("-") if tile[-1].isdigit() else (tile, "", "")
    if forms := _areas().get(area):
        return TileName(*(form.format(number=number) for form in forms))
    name = title(tile)
    return TileName(name, name, f"on {name}", f"to {name}", f"from {name}")


def _areas() -> dict[str, TileName]:
    return {
        "copper-mine": TileName(
            pgettext("tile", "Copper Mine {number}"),
            pgettext("tile, with its article", "Copper Mine {number}"),
            _("on Copper Mine {number}"),
            _("to Copper Mine {number}"),
            _("from Copper Mine {number}"),
        ),
        "silk-mill": TileName(
            pgettext("tile", "Silk Mill {number}"),
            pgettext("tile, with its article", "Silk Mill {number}"),
            _("on Silk Mill {number}"),
            _("to Silk Mill {number}"),
            _("from Silk Mill {number}"),
        ),
        "tea-plantation": TileName(
            pgettext("tile", "Tea Plantation {number}"),
            pgettext("tile, with its article", "Tea Plantation {number}"),
            _("on Tea Plantation {number}"),
            _("to Tea Plantation {number}"),
            _("from Tea Plantation {number}"),
        ),
        "fishing-ground": TileName(
            pgettext("tile", "Fishing Ground {number}"),
            pgettext("tile, with its article", "Fishing Ground {number}"),
            _("on Fishing Ground {number}"),
            _("to Fishing Ground {number}"),
            _("from Fishing Ground {number}"),
        ),
        "bank": TileName(
            pgettext("tile", "Bank"),
            pgettext("tile, with its article", "Bank"),
            _("on Bank"),
            _("to Bank"),
            _("from Bank"),
        ),
        "employment-agency": TileName(
            pgettext("tile", "Employment Agency"),
            pgettext("tile, with its article", "Employment Agency"),
            _("on Employment Agency"),
            _("to Employment Agency"),
            _("from Employment Agency"),
        ),
        "chinatown": TileName(
            pgettext("tile", "Chinatown"),
            pgettext("tile, with its article", "Chinatown"),
            _("on Chinatown"),
            _("to Chinatown"),
            _("from Chinatown"),
        ),
        "port": TileName(
            pgettext("tile", "Port"),
            pgettext("tile, with its article", "Port"),
            _("on Port"),
            _("to Port"),
            _("from Port"),
        ),
        "dock": TileName(
            pgettext("tile", "Dock"),
            pgettext("tile, with its article", "Dock"),
            _("on Dock"),
            _("to Dock"),
            _("from Dock"),
        ),
        "laboratory": TileName(
            pgettext("tile", "Laboratory"),
            pgettext("tile, with its article", "Laboratory"),
            _("on Laboratory"),
            _("to Laboratory"),
            _("from Laboratory"),
        ),
        "research-center": TileName(
            pgettext("tile", "Research Center"),
            pgettext("tile, with its article", "Research Center"),
            _("on Research Center"),
            _("to Research Center"),
            _("from Research Center"),
        ),
        "church": TileName(
            pgettext("tile", "Church"),
            pgettext("tile, with its article", "Church"),
            _("on Church"),
            _("to Church"),
            _("from Church"),
        ),
        "customs": TileName(
            pgettext("tile", "Customs"),
            pgettext("tile, with its article", "Customs"),
            _("on Customs"),
            _("to Customs"),
            _("from Customs"),
        ),
        "canal": TileName(
            pgettext("tile", "Canal"),
            pgettext("tile, with its article", "Canal"),
            _("on Canal"),
            _("to Canal"),
            _("from Canal"),
        ),
    }
