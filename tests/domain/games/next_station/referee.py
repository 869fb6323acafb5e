"""A slow second reading of the drawing rules. It works from a view, with segments, and shares no engine code."""

from functools import cache
from itertools import pairwise, product


def _side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _within(a, b, point):
    return _side(a, b, point) == 0 and min(a, b) <= point <= max(a, b)


@cache
def _cross(one, other):
    """N9, T5: whether two different paths share a point that is not a station."""
    proper = any(
        _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0
        for (a, b), (c, d) in product(pairwise(one), pairwise(other))
    )
    return proper or any(
        _within(a, b, bend) for x, y in ((one, other), (other, one)) for bend in x[1:-1] for a, b in pairwise(y)
    )


class Referee:
    def __init__(self, view, seat):
        self.turn, self.tokyo = view.turn, view.sheet.city == "tokyo"
        self.place = {each.id: (each.x, each.y) for each in view.sheet.stations}
        self.symbol = {each.id: each.symbol for each in view.sheet.stations}
        self.paths = {}
        for guide in view.sheet.guides:
            a, b = guide.between
            self.paths[a, b] = self.paths[b, a] = (self.place[a], *([guide.via] if guide.via else []), self.place[b])
        *earlier, self.line = view.seats[seat].lines
        self.own = [(each.start, each.end) for each in self.line.tunnels]
        self.others = [guide.between for guide in view.sheet.guides if guide.loop]
        self.others += [(each.start, each.end) for line in earlier for each in line.tunnels]
        self.special = bool(view.special_stations)
        if self.special:
            special = view.special_stations[-1]
            self.power = special.power if view.turn.cards[-1].endswith(special.symbol) else None
        else:
            powers = {each.pencil: each.power for each in view.pencil_powers}
            self.power = None if self.line.power_used else powers.get(self.line.pencil)

    def served(self, own):
        return {self.line.departure, *(end for _, end in own)}

    def tunnels(self, own, symbol, branch, joker):
        served, drawn = self.served(own), [self.paths[each] for each in own + self.others]
        for (start, end), path in self.paths.items():
            if (
                start in served
                and end not in served
                and (branch or sum(start in each for each in own) <= 1)
                and (symbol in ("joker", "any") or self.symbol[end] in (symbol, "any"))
                and drawn.count(path) <= (joker and self.tokyo)
                and not any(_cross(path, each) for each in drawn if each != path)
            ):
                yield start, end

    def goes_straight_on(self, first, second):
        points = [self.place[station] for station in (*first, second[1])]
        return second[0] == first[1] and _side(*points) == 0 and len(self.paths[second]) == 2

    def moves(self):
        card, power, own = self.turn.cards[-1].split("-")[1], self.power, self.own
        late = self.tokyo or self.turn.number > 2
        switch, joker = len(self.turn.cards) == 2 and late, card == "joker"
        plain = list(self.tunnels(own, card, switch, joker))
        moves = ["pass", *map("-".join, plain)]
        if power == "joker":
            moves += [f"{a}-{b} +joker" for a, b in self.tunnels(own, "joker", switch, True)]
        if power == "switch":
            moves += [f"{a}-{b} +switch" for a, b in self.tunnels(own, card, late, joker)]
        if power == "double-station" and not self.special:
            moves += [f"pass +{power}:{station}" for station in self.served(own)]
        for a, b in plain:
            after = [*own, (a, b)]
            if power == "double-draw":
                seconds = self.tunnels(after, self.symbol[b] if joker else card, False, joker)
                moves += [f"{a}-{b} {c}-{d} +{power}" for c, d in seconds]
            if power == "extension":
                seconds = self.tunnels(after, "any", False, False)
                moves += [f"{a}-{b} {c}-{d} +{power}" for c, d in seconds if self.goes_straight_on((a, b), (c, d))]
            if power == "double-station":
                moves += [f"{a}-{b} +{power}:{station}" for station in ([b] if self.special else self.served(after))]
        return sorted(moves)
