"""Plays a move of Yokohama by clicking."""

_ARRIVALS = ("ENTER", "MOVE", "JUMP")
_PAID_IN_WAYS = ("TAKE_ORDER", "TAKE_TECHNOLOGY", "OCCUPY", "USE")


def _button_of(move):
    """Moves for which this is the same share a button."""
    details = move["details"]
    if details["kind"] in _ARRIVALS:
        return "arrival", details["tile"]
    return (details["card"] or details["space"]) if details["kind"] in _PAID_IN_WAYS else move["notation"]


def offer_yokohama(visitor, move, legal):
    """Clicks the move, and leaves any question about it open."""
    page = visitor.page
    ways = [each for each in legal if _button_of(each) == _button_of(move)]
    if move["details"]["kind"] == "SEND_AGENT":
        page.locator('[data-offer="agent"]').click()
    if len(ways) == 1:
        visitor.click(move["label"], page.locator(".yokohama, .bar"))
    else:
        visitor.click(f"{ways[0]['label']}, or another way")
        page.get_by_role("dialog").locator(f'[data-move="{move["notation"]}"]').click()


def click_yokohama(visitor, move, legal):
    """Any warning is overruled."""
    version = visitor.page.locator(".match").get_attribute("data-version")
    offer_yokohama(visitor, move, legal)
    confirm = visitor.button("Confirm")
    confirm.or_(visitor.page.locator(f'.match:not([data-version="{version}"])')).first.wait_for()
    if confirm.count():
        confirm.click()
