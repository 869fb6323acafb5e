"""What people call the game's cards, spaces and items, in the current language."""

from domain.games.yokohama.terms import Bundle, Nation, in_item_order, is_order, technology_of, title
from domain.language import _, all_of, cached_by_language, ngettext, pgettext


@cached_by_language(maxsize=256)
def technology_name(technology: str) -> str:
    """It takes an id with no copy number, such as `tram`."""
    names = {
        "ball": pgettext("technology", "Ball"),
        "brickyard": pgettext("technology", "Brickyard"),
        "electrical-light": pgettext("technology", "Electrical Light"),
        "exposition": pgettext("technology", "Exposition"),
        "gaslight": pgettext("technology", "Gaslight"),
        "language-school": pgettext("technology", "Language School"),
        "letterpress-printing": pgettext("technology", "Letterpress Printing"),
        "mining-technology": pgettext("technology", "Mining Technology"),
        "newspaper": pgettext("technology", "Newspaper"),
        "patent-system": pgettext("technology", "Patent System"),
        "postal-system": pgettext("technology", "Postal System"),
        "stagecoach": pgettext("technology", "Stagecoach"),
        "station": pgettext("technology", "Station"),
        "stock-market": pgettext("technology", "Stock Market"),
        "telegram": pgettext("technology", "Telegram"),
        "telephone": pgettext("technology", "Telephone"),
        "textile-mill": pgettext("technology", "Textile Mill"),
        "tram": pgettext("technology", "Tram"),
        "university": pgettext("technology", "University"),
        "winery": pgettext("technology", "Winery"),
    }
    return names.get(technology) or title(technology)


@cached_by_language(maxsize=512)
def card_name(card: str) -> str:
    """An order or a technology card, as the object of a verb."""
    if is_order(card):
        # Translators: the object of a verb, so it may need an article.
        return _("Order {number}").format(number=card.removeprefix("order-"))
    # Translators: add quotation marks if a card's name needs them inside a sentence.
    return pgettext("technology, in a sentence", "{name}").format(name=technology_name(technology_of(card)))


@cached_by_language(maxsize=128)
def space_name(space: str) -> str:
    board, _hyphen, number = space.rpartition("-")
    if board == "church":
        # Translators: a space of a board. The sentences that use it give the article.
        return _("Church {number}").format(number=number)
    # Translators: a space of a board. The sentences that use it give the article.
    return _("Customs {number}").format(number=number)


def nation_name(nation: Nation) -> str:
    return {
        Nation.BRITAIN: _("Britain"),
        Nation.USA: _("USA"),
        Nation.FRANCE: _("France"),
        Nation.GERMANY: _("Germany"),
        Nation.NETHERLANDS: _("Netherlands"),
    }[nation]


@cached_by_language(maxsize=2048)
def counted(count: int, item: str) -> str:
    """Such as `2 imports`. The item is one of a Bundle's."""
    return {
        "points": ngettext("{count} point", "{count} points", count),
        "yen": ngettext("{count} yen", "{count} yen", count),
        "imports": ngettext("{count} import", "{count} imports", count),
        "copper": ngettext("{count} copper", "{count} copper", count),
        "silk": ngettext("{count} silk", "{count} silk", count),
        "tea": ngettext("{count} tea", "{count} tea", count),
        "fish": ngettext("{count} fish", "{count} fish", count),
        "any_goods": ngettext("{count} good of any kind", "{count} goods of any kind", count),
        "warehouse_takes": ngettext("{count} warehouse take", "{count} warehouse takes", count),
        "assistant_moves": ngettext("{count} assistant move", "{count} assistant moves", count),
    }[item].format(count=count)


def spoken(bundle: Bundle) -> str:
    """Such as `2 yen and 1 import`. The bundle must hold something."""
    return all_of([counted(count, item) for item, count in in_item_order(bundle)])
