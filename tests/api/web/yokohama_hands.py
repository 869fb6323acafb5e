"""Plays a move of Yokohama by clicking."""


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
