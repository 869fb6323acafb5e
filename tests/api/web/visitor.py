"""A person at a browser, who finds things by what the page says."""

import json

from playwright.sync_api import expect

PATIENCE_MS = 30_000
PHONE = {"width": 375, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
DESKTOP = {"width": 1366, "height": 860}
PROJECTOR = {"width": 1920, "height": 1080}
STORAGE_KEY = "kifu.player"
IN_A_HURRY = {"confirmMoves": False, "hints": False, "motion": False}
"""The preferences of a visitor, unless a test names others. A newcomer's are `{}`."""


class Visitor:
    def __init__(self, page, url, player=None, viewport=DESKTOP, preferences=IN_A_HURRY):
        self.page, self.url, self.errors = page, url, []
        self.status = page.locator(".status")
        page.set_default_timeout(PATIENCE_MS)
        page.set_viewport_size(viewport)
        signed_in = json.dumps(player and player.get("/v1/me") | {"token": player.token})
        stored = [
            {"name": STORAGE_KEY, "value": signed_in},
            {"name": "kifu.preferences", "value": json.dumps(preferences)},
        ]
        page.context.set_storage_state({"origins": [{"origin": url, "localStorage": stored}]})
        self._listeners = {
            "console": lambda message: message.type == "error" and self.errors.append(message.text),
            "pageerror": lambda error: self.errors.append(error.stack),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def leave(self):
        self.page.unroute_all()
        self.page.goto("about:blank")
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    def go(self, path):
        self.page.goto(f"{self.url}/#/{path}")
        return self

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def click(self, name, within=None):
        self.button(name, within).click()

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def open(self, drawer):
        """Brings one of a table's drawers into sight, and returns it."""
        tab = self.page.locator(f'.match .tab[aria-label^="{drawer}"]')
        tab.wait_for()
        if not self.region(drawer).is_visible():
            tab.click()
        self.region(drawer).wait_for()
        return self.region(drawer)

    def choose(self, name):
        """Presses a button in a table's menu."""
        self.click(name, self.open("Menu"))

    def fill(self, label, text):
        self.page.get_by_label(label).fill(text)

    def give_name(self, name):
        self.fill("Your name", name)
        self.click("Continue")

    def token(self):
        return json.loads(self.page.evaluate("key => localStorage.getItem(key)", STORAGE_KEY))["token"]

    def reaches(self, version):
        self.page.locator(f'.match[data-version="{version}"][aria-busy="false"]').wait_for()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def forgive(self, expected):
        """Chromium itself logs each request that fails or is refused."""
        assert self.errors and all(expected in error for error in self.errors), self.errors
        self.errors.clear()

    def forgive_the_cut(self):
        """A cut may catch a request or a socket's handshake on its way, and Chromium then logs that."""
        logged = ("Failed to load resource: net::ERR_", "WebSocket connection to ")
        self.errors[:] = [error for error in self.errors if not error.startswith(logged)]

    def lose_web_crypto(self):
        """Until the next load, the page is like one that came over plain HTTP from another machine."""
        self.page.evaluate("() => { delete Crypto.prototype.subtle; }")

    def overflow(self):
        """How far the page sticks out past the right of the window."""
        return self.page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
