"""The JavaScript library in Chromium, on a page of another origin."""

import re

import pytest
from playwright.sync_api import expect

from tests.api.web.conftest import browser, tabs, visit  # noqa: F401
from tests.api.web.test_consent import serving
from tests.harness import ROOT, TOKYO

pytestmark = pytest.mark.long

PAGE = """<!doctype html><link rel="icon" href="data:,"><output></output><script type="module">
import {{ Kifu }} from "{library}";
const kifu = new Kifu("{server}");
const say = (text) => (document.querySelector("output").textContent = text);
try {{
  {sign_in}
  if (token) {{
    const {{ id }} = await kifu.post("/v1/matches", {{ game: "{game}", seats: 1 }});
    for await (const match of kifu.watch(id)) {{
      if (match.result) break;
      await kifu.play(match, match.you.legalMoves[0]);
    }}
    say(`${{(await kifu.get("/v1/me")).name}} has finished.`);
  }}
}} catch (error) {{
  say(error.key ?? error.stack);
}}
</script>"""


@pytest.fixture(params=["packed", "served"])
def app(request, installed, sqlite_server):
    """A page that signs in with the code in the docs, and plays. Its library comes from npm, or from the server."""
    folder = "./node_modules/kifu-client" if request.param == "packed" else f"{sqlite_server.url}/static"
    sign_in = re.search(r"```js browser\n(.*?)```", (ROOT / "docs/javascript.md").read_text(), re.DOTALL)[1]
    page = PAGE.format(library=f"{folder}/kifu/index.js", server=sqlite_server.url, sign_in=sign_in, game=TOKYO)
    (installed / "index.html").write_text(page)
    with serving(installed) as origin:
        yield f"{origin}/"


def test_a_player_denies_then_allows_and_the_app_plays_a_game(visit, sqlite_server, app):  # noqa: F811
    player = sqlite_server.player("Chie")
    chie = visit(player=player)
    for answer, outcome in (("Deny", "access-denied"), ("Allow", "Chie has finished.")):
        chie.page.goto(app, wait_until="commit")
        chie.click(answer)
        expect(chie.page.locator("output")).to_have_text(outcome)
        assert chie.page.url == app and chie.page.evaluate("sessionStorage.length") == 0

    assert [edge["node"]["status"] for edge in player.get("/v1/me/matches")["edges"]] == ["FINISHED"]
