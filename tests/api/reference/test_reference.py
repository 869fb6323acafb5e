"""The explorer and the REST reference, in real Chromium."""

import json

import pytest
from graphql import build_schema, parse, validate
from playwright.sync_api import expect

from tests.api.web.conftest import browser  # noqa: F401
from tests.harness import TOKYO

pytestmark = pytest.mark.long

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
    seen.push({ hash, links, text: textContent, sample: button && document.querySelector("#query").value });
  }
  document.body.style.display = "";
  return seen;
}"""


@pytest.fixture
def page(browser, host):  # noqa: F811
    """The test fails on a script error, on a breach of the page's policy, and on a request to anywhere else."""
    context = browser.new_context(base_url=host.url)
    page, faults, urls = context.new_page(), [], []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    page.on("request", lambda request: urls.append(request.url))
    page.on("websocket", lambda socket: urls.append(socket.url.replace("ws:", "http:")))
    yield page
    context.close()
    assert faults == [] and urls and [url for url in urls if not url.startswith(f"{host.url}/")] == []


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


def test_the_explorer_has_a_valid_sample_of_every_operation(page, host):
    page.goto("/explorer")
    schema = build_schema(host.http.get("/schema.graphql").text)
    samples = {entry["hash"]: entry["sample"] for entry in every_entry(page) if entry["sample"]}
    roots = (schema.query_type, schema.mutation_type, schema.subscription_type)
    assert set(samples) == {f"#{root.name}.{name}" for root in roots for name in root.fields}
    assert [name for name, sample in samples.items() if validate(schema, parse(sample))] == []


def test_the_explorer_searches_and_runs_a_mutation_a_subscription_and_a_query(page, host):
    aki = host.player("<img src=x>")
    page.goto("/explorer")
    page.get_by_label("Token").fill(f" Bearer {aki.token} ")
    page.get_by_label("Search").fill("CREATE  takeback")
    page.get_by_role("link", name="createMatch").click()
    expect(page.get_by_role("link", name="createPlayer")).to_have_count(0)
    page.get_by_role("button", name="Put a sample").click()
    assert json.loads(page.get_by_label("Variables").input_value()) == {"game": TOKYO, "seats": 2}
    page.get_by_label("Variables").fill('{"game": "sticks", "seats": 2')
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("Cannot read the variables")
    page.get_by_label("Variables").fill('{"game": "sticks", "seats": 2}')
    id = run(page)["data"]["createMatch"]["match"]["id"]

    page.get_by_label("Operation").fill(
        "# a query?\nfragment F on Match { status you { seat } }\nsubscription ($id: ID!) { match(id: $id) { ...F } }"
    )
    page.get_by_label("Variables").fill(json.dumps({"id": id}))
    assert run(page, "1 received") == {"data": {"match": {"status": "OPEN", "you": {"seat": 0}}}}
    host.player().post(f"/v1/matches/{id}/join")
    expect(page.locator("#result div").first).to_contain_text("ACTIVE")
    page.get_by_role("button", name="Stop").click()

    page.get_by_label("Operation").fill("{ subscription: me { name } }")
    assert run(page) == {"data": {"subscription": {"name": "<img src=x>"}}}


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
    assert run(page, "1 received")["type"] == "PlayerJoined"
