"""The REST reference, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.api.reference.pages import every_entry, listen, run

pytestmark = pytest.mark.long


def test_the_reference_shows_every_route_and_sends_requests(page, host):
    page.goto("/docs")
    paths = host.anonymous.get("/openapi.json")["paths"]
    routes = {f"#{operation['operationId']}" for methods in paths.values() for operation in methods.values()}
    assert routes < {entry["hash"] for entry in every_entry(page)}

    page.get_by_role("button", name="New player").click()
    expect(page.get_by_role("status")).to_contain_text("You are now")
    page.get_by_role("link", name="POST /v1/matches", exact=True).click()
    expect(page.locator("#entry")).to_contain_text("How many seats.")
    id = run(page, "201")["id"]
    page.get_by_role("link", name="GET /v1/matches/{id}/stream").click()
    expect(page.locator("#result")).to_be_empty()
    expect(page.get_by_label("id", exact=True)).to_have_value(id)
    page.get_by_label("after").fill("1")
    panel = listen(page)
    expect(panel).to_contain_text("PlayerJoined")

    page.get_by_role("link", name="POST /v1/matches/{matchId}/moves").click()
    run(page)
    expect(panel).to_contain_text('"move": "')
    page.get_by_role("link", name="POST /v1/tournaments", exact=True).click()
    assert run(page, "201")["status"] == "OPEN"
