"""The example in docs/embedding.md, under a real uvicorn and in real Chromium."""

import re
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import expect

from tests.api.web.conftest import browser  # noqa: F401
from tests.backends import eventually, free_port
from tests.harness import ROOT, TOKYO, environment, kifu


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    example = re.search(r"```python\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.DOTALL)[1]
    (folder / "host.py").write_text(example)
    port = free_port()
    url = f"http://127.0.0.1:{port}/games"

    def is_ready():
        with suppress(httpx.TransportError):
            return httpx.get(f"{url}/readyz", trust_env=False).is_success

    command = [sys.executable, "-m", "uvicorn", "host:app", "--port", str(port), "--no-access-log"]
    with subprocess.Popen(command, cwd=folder, env=environment(), stderr=subprocess.PIPE, text=True) as host:
        try:
            eventually(is_ready)
            yield url
        finally:
            host.terminate()
        _, log = host.communicate()
    assert "shutdown complete" in log and "Traceback" not in log, log


@pytest.fixture
def page(browser, url):  # noqa: F811
    """The test fails on a console error, and on a request that leaves the prefix."""
    context = browser.new_context()
    page, faults, urls = context.new_page(), [], []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text) if message.type == "error" else None)
    page.on("request", lambda request: urls.append(request.url))
    page.on("websocket", lambda socket: urls.append(socket.url.replace("ws:", "http:")))
    yield page
    links = page.locator("a").evaluate_all("links => links.map(link => link.href)")
    context.close()
    assert faults == []
    assert [each for each in urls + links if not each.startswith(f"{url}/")] == []


def run(page, status):
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("status")).to_contain_text(status)


@pytest.mark.long
def test_an_invite_from_the_command_line_opens_the_web_client(page, url):
    token = kifu("tournament", "register", "Aki", "--server", url).stdout.strip()
    organiser = {"KIFU_SERVER": url, "KIFU_TOKEN": token}
    id = kifu("tournament", "create", "Kobe Open", "--game", TOKYO, "--rounds", 1, **organiser).stdout.strip()
    link = kifu("tournament", "invite", id, "Ben", **organiser).stdout.split()[-1]

    page.goto(link)
    page.get_by_role("main").get_by_role("button").click()

    expect(page.get_by_role("heading", name="Kobe Open")).to_be_visible()
    kifu("tournament", "bots", id, **organiser)
    expect(page.get_by_text("Strong bot").first).to_be_visible()


def test_the_reference_sends_requests(page, url):
    page.goto(f"{url}/docs")
    page.get_by_role("button", name="New player").click()
    expect(page.get_by_role("status")).to_contain_text("You are now")

    run(page, "201")


@pytest.mark.long
def test_the_explorer_runs_a_query_and_a_subscription(page, url):
    page.goto(f"{url}/explorer")
    page.get_by_role("button", name="New player").click()
    expect(page.get_by_role("status")).to_contain_text("You are now")

    page.get_by_label("Operation").fill(f'mutation {{ createMatch(game: "{TOKYO}", seats: 1) {{ match {{ id }} }} }}')
    run(page, "200")
    id = re.search(r'"id": "(\w+)"', page.locator("#result").inner_text())[1]
    page.get_by_label("Operation").fill(f'subscription {{ match(id: "{id}") {{ status }} }}')
    run(page, "is open")
    expect(page.locator("#streams")).to_contain_text("1 received")
