"""Reads and drives the explorer and the REST reference."""

import json

from playwright.sync_api import expect

VISIT_ALL = """async () => {
  const seen = [];
  document.body.style.display = "none";  // Laying out every entry would take seconds.
  for (const { hash } of [...document.querySelectorAll("#index a")]) {
    history.replaceState(null, "", hash);
    dispatchEvent(new Event("hashchange"));
    const button = document.querySelector("#entry button");
    button?.click();
    const links = [...document.querySelectorAll("#entry a")].map((each) => each.hash);
    const { textContent } = document.querySelector("#entry");
    const [query, variables] = ["#query", "#variables"].map((id) => document.querySelector(id)?.value);
    seen.push({ hash, links, text: textContent, sample: button && hash.includes(".") && { query, variables } });
  }
  document.body.style.display = "";
  return seen;
}"""


def run(page, status="200 OK"):
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("status")).to_contain_text(status)
    return json.loads(page.locator("#result div").first.inner_text())


def every_entry(page):
    expect(page.locator("#entry h1")).to_be_visible()
    entries = page.evaluate(VISIT_ALL)
    assert {link for entry in entries for link in entry["links"]} <= {entry["hash"] for entry in entries}
    assert [each["hash"] for each in entries if "undefined" in each["text"] or "[object" in each["text"]] == []
    return entries


def listen(page):
    """Runs a subscription or a stream, and gives its panel."""
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("status")).to_contain_text("is open")
    panel = page.locator("#streams section").first
    expect(panel).to_contain_text("received")
    return panel


def newest(panel):
    return json.loads(panel.locator("pre div").first.inner_text())
