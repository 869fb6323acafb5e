"""The columns of the table of roles. Each other file here has the `ROWS` of some operations.

A row has one mark for each role, then the scopes with which a scoped token does what its player does, and then a
function that gives the operation's arguments from a `Scene`.
"""

ROLES = ["spectator", "stranger", "rival", "player", "referee", "admin", "reader", "delegate", "misplaced"]
MARKS = {
    None: "+",
    "UNAUTHENTICATED": "U",
    "FORBIDDEN": "F",
    "NOT_FOUND": "N",
    "ALREADY_JOINED": "J",
    "UNDO_NOT_ALLOWED": "X",
    "INVALID_INPUT": "I",
}

# One mark for each role, in the order above. The last three are the player's limited tokens.
ANYONE = "++++++ +++"
OWN_READING = "U+++++ +FF"
OWN_WRITING = "U+++++ FFF"
SEATS = "UF++FF F+F"
REFEREES = "UFFF++ FFF"
THE_ADMIN = "UFFFF+ FFF"

NO_SCOPE = ""
ANY_SCOPE = "read play chat tournaments webhooks"
READERS = "read play"
