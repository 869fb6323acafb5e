"""The GraphQL explorer, in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.api.reference.pages import listen, newest, run
from tests.harness import TOKYO, Client

pytestmark = pytest.mark.long


def test_the_explorer_searches_and_runs_a_mutation_a_subscription_and_a_query(page, host):
    aki = host.player("<img src=x>")
    page.goto("/explorer")
    page.get_by_label("Token").fill(f" Bearer {aki.token} ")
    page.get_by_label("Search").fill("CREATE  takeback")
    page.get_by_role("link", name="createMatch").click()
    expect(page.get_by_role("link", name="createPlayer")).to_have_count(0)
    page.get_by_role("button", name="Put a sample").click()
    assert json.loads(page.get_by_label("Variables").input_value()) == {"game": TOKYO, "seats": 2, "bots": ["RANDOM"]}
    page.get_by_label("Variables").fill('{"game": "sticks", "seats": 2')
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("Cannot read the variables")
    page.get_by_label("Variables").fill('{"game": "sticks", "seats": 2, "bots": []}')
    id = run(page)["data"]["createMatch"]["match"]["id"]

    page.get_by_label("Operation").fill(
        "# a query?\nfragment F on Match { status you { seat } }\nsubscription ($id: ID!) { match(id: $id) { ...F } }"
    )
    page.get_by_label("Variables").fill(json.dumps({"id": id}))
    panel = listen(page)
    assert newest(panel) == {"data": {"match": {"status": "OPEN", "you": {"seat": 0}}}}
    host.player().post(f"/v1/matches/{id}/join")
    expect(panel).to_contain_text("ACTIVE")
    page.get_by_role("button", name="Stop listening").click()
    expect(panel).to_contain_text("Stopped.")

    page.get_by_label("Operation").fill("{ subscription: me { name } }")
    assert run(page) == {"data": {"subscription": {"name": "<img src=x>"}}}


def test_the_first_steps_work_in_order_with_nothing_typed(page):
    page.goto("/explorer")
    steps = page.locator(".steps button")
    expect(steps).to_have_count(6)

    def step(number):
        steps.nth(number).click()
        reply = run(page)
        (found,) = reply["data"].values()
        assert "errors" not in reply and not found.get("refusal"), reply
        return found

    assert step(0)["player"]["token"] == page.get_by_label("Token").input_value()
    assert step(1)["match"]["you"]["legalMoves"]
    steps.nth(2).click()
    panel = listen(page)
    for _ in range(3):
        # The bot has answered once the match waits for this seat alone.
        expect(panel.locator("pre div").first).to_contain_text('"toAct": false')
        expect(panel.locator("pre div").first).to_contain_text('"toAct": true')
        before = panel.locator("pre div").first.inner_text()
        version = step(3)["match"]["version"]
        expect(panel.locator("pre div").first).not_to_have_text(before)
        assert newest(panel)["data"]["match"]["version"] >= version
    assert len([event for event in step(4)["events"] if event["seat"] == 0 and event["move"]]) == 3
    assert step(5)["tournament"]["status"] == "OPEN"
    expect(panel.get_by_role("button", name="Stop listening")).to_be_visible()


def test_samples_find_the_new_match_in_the_language_of_the_page_and_stay_in_sight(page):
    def sample(name):
        page.evaluate("name => { location.hash = name }", name)
        expect(page.locator(f'#index a[href="#{name}"]')).to_have_attribute("aria-current", "page")
        page.get_by_role("button", name="Put a sample").click()

    page.goto("/explorer?lang=fr")
    page.get_by_role("button", name="New player").click()
    expect(page.get_by_role("status")).to_contain_text("You are now")
    sample("Mutation.createMatch")
    id = run(page)["data"]["createMatch"]["match"]["id"]
    for name, expected in [("Subscription.presence", id), ("Subscription.matchEvents", "prend place")]:
        sample(name)
        expect(listen(page)).to_contain_text(expected)
    for field, expected in [("node", id), ("matchAt", id), ("presence", id), ("log", "prend place")]:
        sample(f"Query.{field}")
        assert expected in str(run(page)["data"][field])
        expect(page.locator("#result")).to_be_in_viewport()


@pytest.mark.parametrize("clipboard", [True, False])
def test_a_new_token_can_be_copied(page, host, clipboard):
    page.goto("/explorer")
    page.get_by_role("button", name="New player").click()
    expect(page.get_by_role("status")).to_contain_text("You are now")
    if not clipboard:
        page.evaluate("() => { navigator.clipboard.writeText = undefined }")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_contain_text("copied" if clipboard else "selected")
    if not clipboard:
        page.keyboard.press("Control+C")
    assert Client(host, page.evaluate("navigator.clipboard.readText()")).get("/v1/me")["name"] == "Explorer"


def test_a_document_with_several_operations_runs_the_one_at_the_caret_or_the_one_picked(page):
    page.goto("/explorer")
    page.get_by_label("Operation").fill(
        'query Clock { time { now } }\n# query Not\nmutation New { createPlayer(name: "query }") { player { name } } }'
    )
    assert run(page)["data"] == {"createPlayer": {"player": {"name": "query }"}}}
    page.get_by_label("Which to run").select_option("query Clock")
    assert list(run(page)["data"]) == ["time"]


SUGGESTED = [
    ("mut|", ["mutation"]),
    ("{ myT| }", ["myTournaments"]),
    ("subscription { myT|", ["myTurn"]),
    ("query A { me { id } } mutation B { resi|", ["resign"]),
    ("mutation A { undo { refusal { code } } } { mine: myT|", ["myTournaments"]),
    ("{ match(id: 1) { seats { index } you { legal|", ["legalMoves"]),
    ("{ match(id: 1) { you @skip(if: true) { legal|", ["legalMoves"]),
    ("{ match(id: 1, invite|", ["inviteCode"]),
    ("{ matches(status: FIN|", ["FINISHED"]),
    ("mutation { createMatch(bots: [RANDOM, STR|", ["STRONG"]),
    ("mutation { createMatch(clock: {kind: BANK, incr|", ["incrementSeconds"]),
    ("query ($game: String, $after: String) { matches(game: $g|", ["$game"]),
    ("mutation ($c: ClockRule|", ["ClockRuleInput"]),
    ("{ match(id: 1) { view { ... on Yoko|", ["YokohamaView"]),
    ("{ match(id: 1) { view { ... on YokohamaView { maxR|", ["maxRounds"]),
    ("fragment Mine on You { canU|", ["canUndo"]),
    ("fragment Mine on You { seat } { match(id: 1) { you { ...Mi|", ["Mine"]),
    ('{ players(search: "fir|") }', []),
    ("{ # myT|", []),
    ("{ nothing { myT|", []),
]


def test_the_editor_suggests_what_belongs_at_the_caret(page):
    page.goto("/explorer")
    expect(page.locator("#entry h1")).to_be_visible()
    editor = page.get_by_label("Operation")
    for text, expected in SUGGESTED:
        editor.fill(text.replace("|", ""))
        editor.evaluate("(editor, at) => editor.setSelectionRange(at, at)", text.index("|"))
        page.keyboard.press("Control+Space")
        assert page.locator("#suggestions b").all_inner_texts() == expected, text


def test_a_query_is_written_by_accepting_suggestions(page):
    page.goto("/explorer")
    expect(page.locator("#entry h1")).to_be_visible()
    page.get_by_label("Operation").fill("")
    page.keyboard.type("{ gam\n { seat")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    page.keyboard.type(" nam")
    page.get_by_role("option").first.click()
    page.keyboard.type(" id\n} }")
    assert page.get_by_label("Operation").input_value() == "{ games { maxSeats name id\n} }"
    assert run(page)["data"]["games"][0]["id"] == TOKYO


def test_history_outlasts_the_tab_and_keeps_no_password(page):
    page.goto("/explorer")
    document = 'mutation ($password: String!) { signIn(handle: "aki", password: $password) { refusal { code } } }'
    for query, variables in ((document, '{"password": "open sesame"}'), ("{ time { now } }", "")) * 2:
        page.get_by_label("Operation").fill(query)
        page.get_by_label("Variables").fill(variables)
        run(page)
    page.evaluate("sessionStorage.clear()")
    page.reload()
    page.get_by_text("History", exact=True).click()
    expect(page.locator("#history button")).to_contain_text(["query time", "mutation signIn", "Clear the history"])
    expect(page.locator("#history button")).to_have_count(3)
    page.get_by_role("button", name="mutation signIn").click()
    expect(page.get_by_label("Operation")).to_have_value(document)
    expect(page.get_by_label("Variables")).to_have_value('{"password": ""}')
    page.get_by_role("button", name="Clear the history").click()
    assert page.evaluate("Object.values(localStorage)") == ["[]"]
