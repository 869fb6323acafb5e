"""Plays a move of Next Station by clicking."""


def click_next_station(visitor, move, legal):
    details = move["details"]
    if details["power"]:
        visitor.page.locator('[data-offer="power"]').click()
        visitor.page.locator('[data-offer="power"][aria-pressed="true"]').wait_for()
    rivals = [each["details"] for each in legal if each["details"]["power"] == details["power"]]

    def pick(part, always=False):
        nonlocal rivals
        if always or len(set(map(part, rivals))) > 1:
            station = part(details)
            visitor.page.locator(f'[data-offer="{station or "pass"}"]').click()
        rivals = [each for each in rivals if part(each) == part(details)]

    def of_tunnel(index, side):
        return lambda each: each["tunnels"][index][side] if each["tunnels"] else None

    for index in range(max(1, len(details["tunnels"]))):
        pick(of_tunnel(index, "end"), always=True)
        pick(of_tunnel(index, "start"))
    pick(lambda each: each["doubled"])
    if details["wastedPower"]:
        visitor.click("Confirm")
