"""The JavaScript library's fair deals and checks in Chromium, with real reloads and the real localStorage."""

import msgspec
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.match.chain import link
from domain.match.record import Record
from domain.match.signed import signed_record
from domain.signature import SigningKey, public_jwk
from tests.api.web.conftest import browser  # noqa: F401
from tests.api.web.test_consent import serving

pytestmark = pytest.mark.long

LONDON = "next-station-london"
PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="module">
import { Kifu } from "./node_modules/kifu-client/kifu/index.js";
const given = new URLSearchParams(location.hash.slice(1));
window.problems = [];
window.kifu = new Kifu(given.get("server"), {
  token: given.get("token"),
  onRevealProblem: ({ key }) => problems.push(key),
});
kifu.resumeFairDeals();
</script>"""
PLAY_OUT = """async (id) => {
  for await (const match of kifu.watch(id)) {
    if (match.result) return;
    if (match.you.legalMoves.length) await kifu.play(match, match.you.legalMoves[0]);
  }
}"""
FAIR = {"game": LONDON, "seats": 2, "fairDeal": True}
ALL_PASSED = dict.fromkeys(
    ["signature", "chain", "seed", "receipts", "reveals", "own-entropy", "reveal-receipt"], "passed"
) | {"rules": "needs-kifu-verify"}


class Tab:
    def __init__(self, page, player):
        self.page, self.player = page, player

    def post(self, route, **args):
        """The reply, or the key of the refusal."""
        call = "([route, args]) => kifu.post(route, args).catch((error) => error.key ?? error.stack)"
        return self.page.evaluate(call, [route, args])

    def sees(self, id, status):
        watch = "async ([id, status]) => { for await (const now of kifu.watch(id)) if (now.status === status) return }"
        self.page.evaluate(watch, [id, status])

    def check(self, id):
        checks = self.page.evaluate("(id) => kifu.check(id)", id)["checks"]
        return {each["key"]: each["reason"] or each["verdict"] for each in checks}

    def forgets_every_entropy(self):
        self.page.wait_for_function("!Object.keys(localStorage).some((key) => key.includes(' entropy '))")


@pytest.fixture(scope="module")
def origin(linked):
    (linked / "fair.html").write_text(PAGE)
    with serving(linked) as address:
        yield address


@pytest.fixture
def open_tab(browser, origin, sqlite_server):  # noqa: F811
    """Opens the page for a new player in a browser of their own, or `beside` another tab as its player."""
    contexts, errors = [], []

    def open_one(beside=None, prepare=lambda page: None, page_at=origin, server_at=sqlite_server.url):
        if not beside:
            contexts.append(browser.new_context())
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        player = beside.player if beside else sqlite_server.player("Zoë 明")
        prepare(page)
        page.goto(f"{page_at}/fair.html#server={server_at}&token={player.token}")
        return Tab(page, player)

    yield open_one
    for context in contexts:
        context.close()
    assert errors == []


def change_replies(page, pattern, change):
    def answer(route):
        reply = route.fetch()
        route.fulfill(response=reply, json=change(reply.json()))

    page.route(pattern, answer)


@pytest.mark.parametrize("terms", [{"seats": 1}, {"bots": ["RANDOM"]}], ids=["solo", "bot"])
def test_a_whole_game_is_checked_after_a_reload(open_tab, terms):
    tab = open_tab()
    id = tab.post("/v1/matches", **FAIR | terms)["id"]
    tab.page.evaluate(PLAY_OUT, id)
    tab.page.reload()
    assert tab.check(id) == ALL_PASSED


@pytest.mark.parametrize(
    ("path", "arrives"),
    [("/join", True), ("/jwks.json", False), ("/reveal", False), ("/reveal", True)],
    ids=["join's reply", "keys", "reveal", "reveal's reply"],
)
def test_two_people_reload_at_each_step(open_tab, path, arrives):
    aki, ben = open_tab(), open_tab()
    id = aki.post("/v1/matches", **FAIR)["id"]
    aki.page.reload()

    def hold(route):
        reply = route.fetch() if arrives else None
        if reply and not reply.ok:
            route.fulfill(response=reply)
        else:
            ben.page.evaluate("window.held = true")

    ben.page.route(f"**{path}", hold)
    ben.page.evaluate("(matchId) => void kifu.post('/v1/matches/{matchId}/join', { matchId })", id)
    ben.page.wait_for_function("window.held")
    ben.page.reload()
    ben.page.unroute_all(behavior="ignoreErrors")
    ben.page.reload()

    for tab in (aki, ben):
        tab.forgets_every_entropy()
    aki.sees(id, "ACTIVE")
    aki.player.post(f"/v1/matches/{id}/resign")
    assert aki.check(id) == ben.check(id) == ALL_PASSED


def test_a_reload_before_the_reply_to_a_create(open_tab):
    tab = open_tab()
    keep = "(id) => window.id = id"
    tab.page.route("**/v1/matches", lambda route: tab.page.evaluate(keep, route.fetch().json()["id"]))
    tab.page.evaluate("(terms) => void kifu.post('/v1/matches', terms)", FAIR | {"seats": 1})
    id = tab.page.wait_for_function("window.id").json_value()
    assert tab.player.match(id)["status"] == "OPEN"

    tab.page.reload()

    tab.forgets_every_entropy()
    assert tab.player.match(id)["status"] == "ACTIVE"


def test_two_tabs_wait_for_more_matches_than_a_browser_has_connections(open_tab):
    first = open_tab()
    second = open_tab(beside=first)
    ids = [tab.post("/v1/matches", **FAIR)["id"] for tab in (first, second) * 4]
    second.page.reload()
    for id in ids:
        first.player.post(f"/v1/matches/{id}/bots", bot="RANDOM")

    first.forgets_every_entropy()
    assert [first.player.match(id)["status"] for id in ids] == ["ACTIVE"] * 8


def test_a_full_localstorage_refuses_a_fair_deal_and_not_a_move(open_tab):
    tab = open_tab()
    tab.page.evaluate("""() => {
      for (let size = 2 ** 23, count = 0; size >= 1; ) {
        try { localStorage.setItem(count++, "x".repeat(size)) } catch { size /= 2 }
      }
    }""")
    assert tab.post("/v1/matches", **FAIR) == "cannot-keep-entropy"
    id = tab.post("/v1/matches", game=LONDON, seats=1)["id"]
    assert tab.post(f"/v1/matches/{id}/moves", move="pass")["signedReceipt"]


def test_a_page_on_plain_http_plays_plain_matches_and_says_why_it_cannot_do_more(open_tab, origin, sqlite_server):
    def answer(route):
        path = route.request.url.removeprefix("http://kifu.test")
        route.fulfill(response=route.fetch(url=(sqlite_server.url if path.startswith("/v1/") else origin) + path))

    # The browser never looks this name up, because each request is answered here.
    tab = open_tab(prepare=lambda page: page.route("**", answer), page_at="http://kifu.test", server_at="/")
    host = sqlite_server.player()
    fair = host.post("/v1/matches", **FAIR, entropyHash="ab" * 32)["id"]
    plain = host.post("/v1/matches", game=LONDON, seats=2)["id"]

    assert tab.post("/v1/matches", **FAIR) == tab.post(f"/v1/matches/{fair}/join") == "no-web-crypto"
    assert tab.post(f"/v1/matches/{plain}/join")["status"] == "ACTIVE"
    assert len(tab.page.evaluate("(id) => kifu.receipts(id)", plain)) == 1
    assert tab.page.evaluate("(id) => kifu.check(id).catch((error) => error.key)", plain) == "no-web-crypto"


def test_a_full_table_with_an_older_receipt_gets_no_reveal(open_tab):
    tab = open_tab()
    match = tab.post("/v1/matches", **FAIR)
    change_replies(tab.page, f"**/{match['id']}", lambda view: view | {"tableReceipt": match["signedReceipt"]})
    tab.player.post(f"/v1/matches/{match['id']}/bots", bot="RANDOM")

    assert tab.page.wait_for_function("problems[0]").json_value() == "no-receipt-for-table"
    assert tab.player.match(match["id"])["seats"][0]["revealed"] is False


def test_a_changed_record_and_a_second_story_are_caught(open_tab):
    tab, key = open_tab(), SigningKey(Ed25519PrivateKey.generate())
    id = tab.post("/v1/matches", **FAIR | {"seats": 1})["id"]
    tab.post(f"/v1/matches/{id}/resign")
    tab.sees(id, "FINISHED")

    def retold(record):
        before, last = record["events"][-2:]
        last["at"] += 1
        body = {name: value for name, value in last.items() if name not in ("salt", "hash")}
        record["head"] = last["hash"] = link(before["hash"], last["salt"], body)
        return record

    def signed(record):
        return msgspec.to_builtins(signed_record(msgspec.convert(retold(record), Record), key))

    change_replies(tab.page, "**/record?*", retold)
    assert tab.check(id) == ALL_PASSED | {"signature": "record-changed", "receipts": "contradicted"}

    change_replies(tab.page, "**/record?*", signed)
    change_replies(tab.page, "**/jwks.json", lambda known: {"keys": [*known["keys"], public_jwk(key.id)]})
    assert tab.check(id) == ALL_PASSED | {"receipts": "two-stories"}
