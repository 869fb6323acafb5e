"""The dialog for sign-up lists."""

import pytest
from playwright.sync_api import expect

from tests.api.web.readable import assert_readable
from tests.api.web.visitor import PHONE
from tests.domain.sign_up.workbooks import xlsx
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long

OPEN = """async (id) => {
  const { importPlayers } = await import("./static/tournament/sign-up-list.js");
  window.answer = importPlayers({ id });
}"""


def open_dialog(host, event):
    host.page.evaluate(OPEN, event.id)
    return host.page.get_by_role("dialog", name="Add players from a list")


def choose_file(dialog, content):
    file = {"name": "list", "mimeType": "application/octet-stream", "buffer": content}
    dialog.get_by_label("Or choose a file").set_input_files(file)


def entrants(event):
    return [each["player"]["name"] for each in event.host.get(f"{event.path}/invites")["invites"]]


def test_an_organiser_answers_questions_and_settles_rows_on_a_phone(visit, sqlite_server):
    event = Event(sqlite_server, 0, start=False)
    host = visit("", event.host, viewport=PHONE)
    dialog = open_dialog(host, event)
    choose_file(dialog, b"%PDF-1.7")
    host.sees("This kind of file cannot be read.")
    host.forgive("422")

    text = "Name;Jina;Status\nGergő;Nagy;Paid\nMax;Orr;Cancelled\n<b>Eva</b>;;Paid\nTom;Vance;Paid\n"
    choose_file(dialog, text.encode("cp1250"))
    expect(host.button("Enter 3 players")).to_be_disabled()
    host.region("Question").get_by_label("Encoding").select_option("cp1250")
    host.region("Question").get_by_label("Part 2 of the name").select_option("#2")
    expect(dialog.get_by_role("checkbox", name="Gergő Nagy")).to_be_checked()
    expect(dialog.get_by_role("listitem").filter(has_text="<b>Eva</b>")).to_contain_text("only half a name")
    dialog.get_by_role("checkbox", name="Max Orr").check()
    dialog.get_by_role("checkbox", name="Gergő Nagy").uncheck()
    host.click("Edit line 5")
    host.page.get_by_role("dialog", name="Correct line 5").get_by_label("Name").fill("Tim Vance")
    host.click("Use this name")
    expect(dialog.get_by_role("checkbox", name="Tim Vance")).to_be_checked()
    expect(dialog.get_by_role("status")).to_have_text("To enter: 2 · Left out: 2")
    assert dialog.evaluate("box => box.scrollWidth - box.clientWidth") == 0
    assert_readable(host)
    host.click("Enter 2 players")
    assert host.page.evaluate("window.answer") is True
    assert entrants(event) == ["Max Orr", "Tim Vance"]

    dialog = open_dialog(host, event)
    host.fill("Paste names or rows", "Max\tOrr\tmax@example.org\nIda\tHolm\tida@example.org")
    host.click("Preview")
    host.click("That is right")
    expect(dialog.get_by_role("status")).to_have_text("To enter: 1 · Already invited: 1")
    host.click("Back")
    expect(dialog.get_by_label("Paste names or rows")).not_to_have_value("")
    host.click("Cancel")
    assert host.page.evaluate("window.answer") is False


def test_a_workbook_of_a_thousand_rows_opens_on_its_warnings(visit, sqlite_server):
    event = Event(sqlite_server, 0, start=False)
    host = visit("", event.host, viewport=PHONE)
    dialog = open_dialog(host, event)
    rows = [[f"Guest {number}", "Waitlist" if number == 900 else "Going"] for number in range(1000)]
    choose_file(dialog, xlsx(List=[["Name", "Status"], *rows]))
    expect(dialog.get_by_role("listitem")).to_have_count(1)
    host.click("All (1000)")
    expect(dialog.get_by_role("listitem")).to_have_count(100)
    expect(host.button("Enter 999 players")).to_be_in_viewport()
    host.fill("Find a name", "guest 777")
    dialog.get_by_role("checkbox", name="Guest 777").uncheck()
    host.click("Enter 998 players")
    assert host.page.evaluate("window.answer") is True
    assert entrants(event) == [name for name, _ in rows if name not in ("Guest 777", "Guest 900")]
