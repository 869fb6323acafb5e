"""A client that knows no rule. It keeps a position up to date from payloads alone, as JSON."""

STOCK = ("points", "yen", "imports", "copper", "silk", "tea", "fish")
PIECES = {"ASSISTANT": "assistants", "SHOP": "shops", "TRADING_HOUSE": "tradingHouses"}
DECKS = {"ORDER": "orderDeck", "TECHNOLOGY": "technologyDeck"}


def keys(pieces):
    return [piece["key"] for piece in pieces]


def key(piece):
    return piece and piece["key"]


def position(view):
    """Every piece and stock of a view, with cards as their keys."""
    return {name: view[name] for name in ("round", "lastRound", "ending", "firstPlayer", *DECKS.values())} | {
        "tiles": {tile["key"]: _tile(tile) for tile in view["tiles"]},
        "players": [_player(player) for player in view["players"]],
        "boards": {
            board["tile"]: {
                slot["slot"]: key(card) for slot in board["slots"] if (card := slot["order"] or slot["technology"])
            }
            for board in view["boards"]
        },
        "spaces": {
            each["key"]: each["owner"] for each in view["church"] + view["customs"] if each["owner"] is not None
        },
        "achievements": {each["key"]: list(each["claimedBy"]) for each in view["achievements"]},
        "agents": {each["nation"]: each["count"] for each in view["agentSupply"]},
    }


def _tile(tile):
    site = tile["site"] or {"key": None, "shops": [], "tradingHouse": {"owner": None}}
    return {
        "slot": tile["slot"],
        "site": site["key"],
        "token": key(tile["token"]),
        "station": tile["station"],
        "assistants": list(tile["assistants"]),
        "shops": {slot: each["owner"] for slot, each in enumerate(site["shops"], 1) if each["owner"] is not None},
        "tradingHouse": site["tradingHouse"]["owner"],
    }


def _player(player):
    return {name: player[name] for name in (*STOCK, "president", "orderCount", "agentsUsed", "resigned")} | {
        "HAND": dict(player["hand"]),
        "WAREHOUSE": dict(player["warehouse"]),
        "agents": list(player["agents"]),
        "secrets": player["secrets"] and {part: keys(cards) for part, cards in player["secrets"].items()},
        **{name: keys(player[name]) for name in ("fulfilled", "technologies", "tokens")},
    }


class Follower:
    """Each method is named after a type. It checks that a thing is where the payload says before it moves it."""

    def __init__(self, view):
        self.position = position(view)
        self.tiles, self.players, self.boards = (self.position[name] for name in ("tiles", "players", "boards"))

    def apply(self, part):
        fields = dict(part)
        getattr(self, fields.pop("type").removeprefix("Yokohama"))(**fields)

    def CityLaidOutEvent(self, tiles, achievements, draws, stocks, **figures):
        for tile in tiles:
            empty = {"station": False, "assistants": [0] * len(stocks), "shops": {}, "tradingHouse": None}
            self.tiles[tile["key"]] = {name: tile[name] for name in ("slot", "site", "token")} | empty
        self.BoardRefilledEvent(draws)
        for stock in stocks:
            self.TransferEffect(None, stock["seat"], stock["amounts"], None)
        self.position |= figures | {"achievements": {each: [] for each in achievements}}

    def OrdersDealtEvent(self, seat, orders):
        self.players[seat]["secrets"]["dealt"] = orders
        self.position["orderDeck"] -= len(orders)

    def OrderKeptEvent(self, seat, keptOrder, discardedOrders):
        self.players[seat]["secrets"] = {"orders": [keptOrder], "dealt": [], "discarded": discardedOrders}
        self.players[seat]["orderCount"] += 1

    def BoardRefilledEvent(self, draws):
        for draw in draws:
            board = self.boards.setdefault(draw["board"], {})
            assert draw["slot"] not in board
            board[draw["slot"]] = draw["card"]
            self.position[DECKS[draw["cardKind"]]] -= 1

    def GameScoredEvent(self, endedBy, finalScores):
        self.position["ending"] = endedBy

    def PlayedEvent(self, seat, effects, nextStep):
        for effect in effects:
            self.apply(effect)

    def TransferEffect(self, payer, payee, amounts, cause):
        assert amounts and payer != payee
        for seat, sign in ((payer, -1), (payee, 1)):
            for amount in amounts if seat is not None else ():
                self.players[seat][amount["item"].lower()] += sign * amount["count"]
                assert amount["count"] > 0 <= self.players[seat][amount["item"].lower()]

    def PieceMovedEffect(self, seat, piece, count, source, target):
        self._add(seat, piece, -count, **source)
        self._add(seat, piece, count, **target)

    def _add(self, seat, piece, count, zone, key, slot):
        match zone:
            case "HAND" | "WAREHOUSE":
                self.players[seat][zone][PIECES[piece]] += count
            case "TILE":
                self.tiles[key]["assistants"][seat] += count
            case "SHOP_SPACE":
                self.tiles[key]["shops"][slot] = seat
            case "TRADING_HOUSE_SPACE":
                self.tiles[key]["tradingHouse"] = seat
            case "CHURCH_SPACE" | "CUSTOMS_SPACE":
                self.position["spaces"][key] = seat
            case "ACHIEVEMENT":
                self.position["achievements"][key].append(seat)

    def PresidentMovedEffect(self, seat, origin, through, destination):
        assert self.players[seat]["president"] == origin
        self.players[seat]["president"] = destination

    def TokenTakenEffect(self, seat, tile, token):
        assert self.tiles[tile]["token"] == token
        self.tiles[tile]["token"] = None
        self.players[seat]["tokens"].append(token)

    def CardTakenEffect(self, seat, cardKind, card, board, slot):
        assert self.boards[board].pop(slot) == card
        player = self.players[seat]
        if cardKind == "TECHNOLOGY":
            player["technologies"].append(card)
            return
        player["orderCount"] += 1
        if player["secrets"]:
            player["secrets"]["orders"].append(card)

    def CardsSlidEffect(self, board, slides):
        for slide in slides:
            assert self.boards[board].pop(slide["fromSlot"]) == slide["card"]
            assert self.boards[board].setdefault(slide["toSlot"], slide["card"]) == slide["card"]

    def OrderFulfilledEffect(self, seat, card):
        player = self.players[seat]
        player["orderCount"] -= 1
        player["fulfilled"].append(card)
        if player["secrets"]:
            player["secrets"]["orders"].remove(card)

    def AgentGainedEffect(self, seat, nation):
        self.position["agents"][nation] -= 1
        self.players[seat]["agents"].append(nation)

    def AgentSentEffect(self, seat):
        self.players[seat]["agentsUsed"] += 1

    def StationPlacedEffect(self, seat, tile):
        self.tiles[tile]["station"] = True

    def EndTriggeredEffect(self, seat, **figures):
        self.position |= figures

    def SeatLeftEffect(self, seat):
        self.players[seat]["resigned"] = True
        if secrets := self.players[seat]["secrets"]:
            secrets |= {"dealt": [], "discarded": secrets["discarded"] + secrets["dealt"]}

    def TurnBeganEffect(self, seat, round):
        self.position["round"] = round

    def TechnologyUsedEffect(self, seat, card):
        assert card in self.players[seat]["technologies"]

    def AssistantLeftEffect(self, seat, tile):
        assert self.tiles[tile]["assistants"][seat]

    def AssistantChosenEffect(self, seat, source):
        in_hand = self.players[seat]["HAND"]["assistants"]
        assert self.tiles[source["key"]]["assistants"][seat] if source["zone"] == "TILE" else in_hand

    def _nothing_moves(self, **fields):
        pass

    TileActivatedEffect = TurnEndedEffect = FaithReachedEffect = StepDeclinedEffect = _nothing_moves
