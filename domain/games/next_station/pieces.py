"""What is in the box: cards, pencils, powers and objectives, by id."""

from unicodedata import normalize

from domain.language import N_

TOKYO, LONDON = "tokyo", "london"
ROUNDS = 4

SYMBOLS = ("circle", "triangle", "square", "pentagon")
WILD = "any"

JOKER, SWITCH = "joker", "switch"
DOUBLE_DRAW, DOUBLE_STATION, EXTENSION = "double-draw", "double-station", "extension"

SWITCH_CARD = "street-switch"
METRO_CARDS = frozenset(f"metro-{face}" for face in (*SYMBOLS, JOKER))
CARDS = tuple(sorted({*METRO_CARDS, *(f"street-{face}" for face in (*SYMBOLS, JOKER)), SWITCH_CARD}))

PENCILS = {TOKYO: ("purple", "blue", "pink", "brown"), LONDON: ("green", "blue", "pink", "purple")}

PENCIL_POWERS = {
    JOKER: N_("Once this round, treat the card as a joker."),
    SWITCH: N_("Once this round, leave from any station of the line."),
    DOUBLE_DRAW: N_("Once this round, draw two tunnels to the card's symbol."),
    DOUBLE_STATION: N_("Once this round, make one station of the line count twice in its district."),
}

SPECIAL_POWERS = {
    JOKER: N_("When this symbol comes up, you may treat the card as a joker."),
    SWITCH: N_("When this symbol comes up, you may leave from any station of the line."),
    EXTENSION: N_("When this symbol comes up, you may run straight on to one more station."),
    DOUBLE_STATION: N_("When this symbol comes up, the station that you reach may count twice in its district."),
}

OBJECTIVES = {
    TOKYO: {
        "all-centre-stations": N_("Serve every station of the centre district."),
        "all-loop-stations": N_("Serve every station of the green loop."),
        "four-line-interchange": N_("Bring four lines to one station. The green loop counts."),
        "all-districts": N_("Serve a station in every district. The green loop does not count."),
        "four-stamps": N_("Earn four stamps."),
    },
    LONDON: {
        "eight-interchanges": N_("Make eight interchanges."),
        "all-districts": N_("Serve a station in every district."),
        "all-tourist-sites": N_("Serve every tourist site."),
        "all-centre-stations": N_("Serve every station of the centre district."),
        "six-river-crossings": N_("Cross the river six times."),
    },
}


def face(card: str) -> str:
    """A card's symbol, or `joker` or `switch`."""
    return card.partition("-")[2]


def piece_id(typed: str) -> str:
    """An id as a person typed it: `Metro Circle` is `metro-circle`."""
    return "-".join(normalize("NFKC", typed).lower().replace("_", " ").replace("-", " ").split())


def pencil_id(typed: str) -> str:
    """T1: some players call the pink pencil red."""
    pencil = piece_id(typed)
    return "pink" if pencil == "red" else pencil
