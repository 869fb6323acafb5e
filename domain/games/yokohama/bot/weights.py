"""The bot's judgement as figures, tuned in games against itself. Each is in points, unless it is a share or turns."""

# How many turns a game for two lasts for each thing that is left before an end trigger.
TURNS_PER_ORDER = 0.75
TURNS_PER_SPACE = 4.1
TURNS_PER_SHOP = 2.4
TURNS_PER_HOUSE = 4.8
LONGEST_OUTLOOK = 16
TURNS_TO_SPEND = 4.0
"""With fewer turns left than this, stock fades toward what final scoring gives for it."""

# Stock: the first of a kind, beyond its final score, and the share of that which each further one keeps.
YEN, YEN_TAPER = 0.8, 0.8
SHOP, SHOP_TAPER = 4.3, 0.75
HOUSE, HOUSE_TAPER = 7.5, 0.75
AGENT, AGENT_TAPER = 2.2, 0.5
ASSISTANT, ASSISTANT_TAPER = 5.4, 0.7
FEWEST_ASSISTANTS = 7
"""Assistants taper only beyond this many."""
SPARE_GOOD, SPARE_GOOD_TAPER = 0.85, 0.72
"""For a good that no order in hand needs, as a share of its price in MISSING_GOOD."""
IMPORT = 3.7
"""For each that Customs may still take."""
BUILDING = 1.2
"""For the power that it adds to later visits."""
CHOICE = 1.5
"""For a good, a warehouse take or an assistant move that is yet to be chosen."""

# Orders
MISSING_GOOD = {"copper": 2.1, "silk": 1.3, "tea": 1.15, "fish": 1.15}
TRIP = 0.8
"""For each kind of good that an order lacks."""
TURNS_PER_TRIP = 2.2
ORDER_SLOT = 0.7
"""For the room that an order takes in the hand."""
READY_ORDER, OPEN_ORDER = 0.94, 0.8
"""The shares of its worth that an order in hand has, with and without all its goods."""

# Goals
PROGRESS = 0.83
"""The share of an achievement's points that the way toward it is worth."""
FLAG = 0.75
"""For the sets that a flag may yet join."""
ODD_FLAG = 1.1
"""More for a flag whose pair would bring an agent."""
LATE_ENTRY = 0.5
"""The share of a majority's prize that a seat may hope for before it has entered the race."""
SPACE_DOUBT, RESEARCH_DOUBT = 0.27, 1.35
"""How far a lead in spaces, or in technology costs, may swing in a turn."""
LAST_WORD = 0.3
"""The turns of doubt that remain in the last turn, since a rival may still answer."""

# What each technology brings in a turn. The Exposition scores at once instead.
TECHNOLOGIES = {
    "ball": 0.39,
    "brickyard": 0.26,
    "electrical-light": 0.3,
    "gaslight": 0.22,
    "language-school": 0.2,
    "letterpress-printing": 0.09,
    "mining-technology": 0.2,
    "newspaper": 0.62,
    "patent-system": 0.3,
    "postal-system": 0.07,
    "stagecoach": 0.11,
    "station": 0.12,
    "stock-market": 0.4,
    "telegram": 0.65,
    "telephone": 0.34,
    "textile-mill": 0.08,
    "tram": 0.47,
    "university": 0.15,
    "winery": 0.22,
}

# The city
LATER_VISIT = 0.85
"""The share of an activation's worth that counts while its assistants stand ready for a later turn."""
PER_MISSING_ASSISTANT = 0.72
"""The share of that which remains for each assistant that it still needs."""
LEAST_POWER = 3
"""The weakest later visit that is worth preparing."""
TURNS_TO_VISIT = 2.1
"""With fewer turns left than this, later visits fade."""
ROAD = 0.06
"""For an assistant that keeps a tile passable, for each of the tile's neighbours."""
HELD = 0.1
"""For an assistant in hand."""
FULL_HAND = 3
SHORT_HAND = 0.95
"""For each assistant short of a full hand, which the next turn's placement will lack."""
RIVAL_YEN = 0.5
"""More for each yen of fees and tolls, since most of them go to a rival."""
RECALL = -4.0
"""It activates nothing, so it is the last resort."""
NOISE = 0.02
"""Breaks ties, so that the bot does not always play alike."""
