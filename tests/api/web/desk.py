"""Drives a tournament's desk by what it says."""

from playwright.sync_api import expect


class Desk:
    """Someone at a tournament's desk."""

    def __init__(self, visitor, title="Organiser"):
        self.visitor, self.page = visitor, visitor.page
        self.panel = visitor.region(title)
        self.dialog = self.page.get_by_role("dialog").last
        self.cards = self.panel.locator("button.desk-card")

    def click(self, *names):
        for name in names:
            self.visitor.click(name, self.panel)

    def answer(self, name):
        """Press a button of the dialog on top, and wait until that dialog has gone."""
        title = self.dialog.get_attribute("aria-label")
        self.visitor.click(name, self.dialog)
        expect(self.page.get_by_role("dialog", name=title, exact=True)).to_have_count(0)

    def open_table(self, number):
        self.cards.filter(has_text=f"Table {number}").click()
        expect(self.dialog).to_contain_text(f"table {number}")

    def open_player(self, name):
        """Returns the labels of the dialog's buttons."""
        self.click("Players")
        self.panel.get_by_label("Search the entrants").fill(name.upper())
        self.panel.locator(".desk-player").click()
        expect(self.dialog).to_have_attribute("aria-label", name)
        return self.dialog.locator(".choices button").all_inner_texts()

    def pick(self, label, name):
        self.dialog.get_by_label(label).fill(name)
        self.dialog.get_by_role("button", name=name).click()
