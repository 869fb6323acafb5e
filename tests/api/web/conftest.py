"""Real Chromium. KIFU_TEST_CHROMIUM names its program where it is not on PATH."""

import os
import shutil
from contextlib import closing
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.web.served_node import ServedNode
from tests.api.web.visitor import DESKTOP, IN_A_HURRY, PATIENCE_MS, Visitor

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")


# Not for the session: while Playwright runs it owns this thread's event loop, which other tests need.
@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("KIFU_TEST_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if not program:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on PATH, and KIFU_TEST_CHROMIUM is not set.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def tabs(browser):
    """The nth tab, in a browser context of its own. Contexts are slow to make, so tests take turns with them."""
    return cache(lambda number: browser.new_context().new_page())


@pytest.fixture
def visit(tabs, sqlite_server, start_server):
    """Opens a page as a new visitor. Any console error fails the test, so pages close before its own servers."""
    visitors = []

    def open_page(path="", player=None, url=sqlite_server.url, viewport=DESKTOP, preferences=IN_A_HURRY):
        visitors.append(Visitor(tabs(len(visitors)), url, player, viewport, preferences))
        return visitors[-1].go(path)

    yield open_page
    for visitor in visitors:
        visitor.leave()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def node(tmp_path):
    """A server whose clock the test can move. Ask for it before `visit`, so that it outlives the pages."""
    with closing(ServedNode(tmp_path / "kifu.db")) as served:
        yield served
