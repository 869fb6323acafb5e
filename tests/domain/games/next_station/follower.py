"""A client that knows no rule. It keeps a picture of the game from the payloads alone, as JSON."""


class Follower:
    def __init__(self, sheet):
        self.departures = {each["departure"]: each["key"] for each in sheet["stations"]}
        self.seats, self.sealed = [], {}
        self.table = {"round": 0, "turn": None, "cardsRevealed": [], "specialStations": [], "soloRank": None}
        self.ending = None

    def apply(self, payload):
        getattr(self, "on_" + payload["type"].removeprefix("NextStation").removesuffix("Event"))(payload)

    def on_TableDealt(self, event):
        self.table |= {"objectives": event["objectiveKeys"], "pencilPowers": event["pencilPowers"]}
        for each in event["pencilOrders"]:
            blank = {"lines": [], "points": {}, "stamps": [], "objectivesMet": [], "score": 0, "touristVisits": 0}
            self.seats.append({"index": each["seat"], "pencils": each["pencils"], "resigned": False, **blank})

    def on_RoundStarted(self, event):
        self.table |= {"round": event["round"], "turn": None, "cardsRevealed": []}
        if event["specialStation"]:
            self.table["specialStations"].append(event["specialStation"])
        for each in event["departures"]:
            seat = self.seats[each["seat"]]
            line = {"pencil": each["pencil"], "departure": self.departures[each["pencil"]]}
            seat["lines"].append({**line, "tunnels": [], "doubled": [], "powerUsed": False})
            self._count(seat, each["tally"])

    def on_TurnRevealed(self, event):
        assert event["round"] == self.table["round"]
        self.table["turn"] = {"number": event["turn"], "cards": event["cardsRevealed"], **_only(event, _TURN)}
        self.table["cardsRevealed"] += event["cardsRevealed"]

    def on_AnswerSealed(self, event):
        self._check_turn(event)
        self.sealed[event["seat"]] = event["answer"]

    def on_TurnResolved(self, event):
        self._check_turn(event)
        for each in event["drawings"]:
            seat, answer = self.seats[each["seat"]], each["answer"]
            assert self.sealed.pop(each["seat"], answer) == answer
            (line,) = (line for line in seat["lines"] if line["pencil"] == answer["pencil"])
            line["tunnels"] += answer["tunnels"]
            line["doubled"] += filter(None, [answer["doubled"]])
            line["powerUsed"] |= answer["power"] is not None
            if each["tally"]:
                self._count(seat, each["tally"])

    def on_SheetAbandoned(self, event):
        self.seats[event["seat"]]["resigned"] = True
        self.sealed.pop(event["seat"], None)

    def on_GameScored(self, event):
        self.table |= {"turn": None, "soloRank": event["soloRank"]}
        self.sealed, self.ending = {}, event
        for each in event["finalScores"]:
            seat = self.seats[each["seat"]]
            assert (each["total"], _by_key(each["sources"])) == (seat["score"], seat["points"])

    def _check_turn(self, event):
        assert (event["round"], event["turn"]) == (self.table["round"], self.table["turn"]["number"])

    def _count(self, seat, tally):
        """It adds up the changes, as an animation would, and only compares the totals."""
        for source in tally["sources"]:
            seat["points"][source["key"]] = seat["points"].get(source["key"], 0) + source["change"]
            assert seat["points"][source["key"]] == source["points"]
        seat["score"] += tally["change"]
        assert seat["score"] == tally["total"]
        seat["stamps"] = sorted(seat["stamps"] + tally["newStamps"])
        seat["objectivesMet"] = sorted(seat["objectivesMet"] + tally["newObjectives"])
        seat["touristVisits"] = tally["touristVisits"]
        seat["lines"][-1] |= {"score": tally["sources"][0]["points"], **_only(tally, _ROUTE)}

    def picture(self):
        sealed = {seat: answer["notation"] for seat, answer in self.sealed.items()}
        return {**self.table, "seats": self.seats, "sealed": sealed}


_TURN = "symbol mayBranch specialPower endsRound"
_ROUTE = "districts busiest riverCrossings"


def _only(fields, names):
    return {name: fields[name] for name in names.split()}


def _by_key(lines):
    return {line["key"]: line["points"] for line in lines}


def picture_of(view):
    """The parts of a view that a follower keeps."""
    return {
        **_only(view, "round cardsRevealed soloRank"),
        "turn": view["turn"] and _only(view["turn"], f"number cards {_TURN}"),
        "objectives": [each["key"] for each in view["objectives"]],
        "pencilPowers": [_only(each, "pencil power") for each in view["pencilPowers"]],
        "specialStations": [_only(each, "symbol power") for each in view["specialStations"]],
        "seats": [_seat(each) for each in view["seats"]],
        "sealed": {each["seat"]: each["notation"] for each in view["sealedAnswers"]},
    }


def _seat(seat):
    return {
        **_only(seat, "index pencils resigned score touristVisits"),
        "lines": [_line(each) for each in seat["lines"]],
        "points": _by_key(seat["breakdown"]),
        "stamps": sorted(seat["stamps"]),
        "objectivesMet": sorted(seat["objectivesMet"]),
    }


def _line(line):
    tunnels = [_only(each, "start end") for each in line["tunnels"]]
    return {**_only(line, f"pencil departure doubled powerUsed score {_ROUTE}"), "tunnels": tunnels}
