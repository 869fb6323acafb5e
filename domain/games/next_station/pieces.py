"""What is in the box: cards, pencils, powers and objectives, by id."""

from unicodedata import normalize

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
    JOKER: "Once this round, treat the card as a joker.",
    SWITCH: "Once this round, leave from any station of the line.",
    DOUBLE_DRAW: "Once this round, draw two tunnels to the card's symbol.",
    DOUBLE_STATION: "Once this round, make one station of the line count twice in its district.",
}

SPECIAL_POWERS = {
    JOKER: "When this symbol comes up, you may treat the card as a joker.",
    SWITCH: "When this symbol comes up, you may leave from any station of the line.",
    EXTENSION: "When this symbol comes up, you may run straight on to one more station.",
    DOUBLE_STATION: "When this symbol comes up, the station that you reach may count twice in its district.",
}

OBJECTIVES = {
    TOKYO: {
        "all-centre-stations": "Serve every station of the centre district.",
        "all-loop-stations": "Serve every station of the green loop.",
        "four-line-interchange": "Bring four lines to one station. The green loop counts.",
        "all-districts": "Serve a station in every district. The green loop does not count.",
        "four-stamps": "Earn four stamps.",
    },
    LONDON: {
        "eight-interchanges": "Make eight interchanges.",
        "all-districts": "Serve a station in every district.",
        "all-tourist-sites": "Serve every tourist site.",
        "all-centre-stations": "Serve every station of the centre district.",
        "six-river-crossings": "Cross the river six times.",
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
