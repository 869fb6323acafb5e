"""Plays a chosen move by clicking on the table, and checks that the server got that very move."""

from tests.harness import YOKOHAMA


def click_next_station(visitor, move, legal):
    details = move["details"]
    if details["power"]:
        visitor.click(f"Use power: {details['power'].replace('-', ' ').capitalize()}")
        visitor.page.locator('.bar [aria-pressed="true"]').wait_for()
    rivals = [each["details"] for each in legal if each["details"]["power"] == details["power"]]

    def pick(part, always=False):
        nonlocal rivals
        if always or len(set(map(part, rivals))) > 1:
            station = part(details)
            target = f'.paper [data-offer="{station}"]' if station else '.bar button:text-is("Pass")'
            visitor.page.locator(target).click()
        rivals = [each for each in rivals if part(each) == part(details)]

    def of_tunnel(index, side):
        return lambda each: each["tunnels"][index][side] if each["tunnels"] else None

    for index in range(max(1, len(details["tunnels"]))):
        pick(of_tunnel(index, "end"), always=True)
        pick(of_tunnel(index, "start"))
    pick(lambda each: each["doubled"])


def click_yokohama(visitor, move, legal):
    def target(each):
        return [each["details"][part] for part in ("kind", "tile", "card", "space")]

    ways = [each for each in legal if target(each) == target(move)]
    table = visitor.page.locator(".yokohama")
    if len(ways) > 1 and move["details"]["kind"] in ("MOVE", "TAKE_ORDER", "TAKE_TECHNOLOGY", "OCCUPY", "USE"):
        visitor.click(f"{ways[0]['label']}, or another way", table)
        visitor.click(move["label"], visitor.page.get_by_role("dialog"))
    else:
        # A building or a bonus action is offered in the bar, and then on its space or card.
        visitor.button(move["label"], table).last.click()


def click_move(visitor, player, id, choose):
    """`choose` picks one of the legal moves. Returns it."""
    match = player.match(id)
    legal = match["you"]["legalMoves"]
    move = choose(legal)
    visitor.reaches(match["version"])
    with visitor.page.expect_response("**/moves") as answered:
        (click_yokohama if match["game"] == YOKOHAMA else click_next_station)(visitor, move, legal)
    assert answered.value.request.post_data_json == {"move": move["notation"], "decision": match["you"]["decision"]}
    assert answered.value.ok
    return move


def click_on(seats, id, choose, moves=100_000):
    """`seats` pairs visitors with their players. Plays to the end, or that many moves, and returns those played."""
    played = []
    while len(played) < moves and (match := seats[0][1].match(id))["status"] == "ACTIVE":
        seat = next(seat["index"] for seat in match["seats"] if seat["toAct"])
        played.append(click_move(*seats[seat], id, choose))
    return played
