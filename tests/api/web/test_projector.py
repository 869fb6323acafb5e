"""The projector view fits its screen, in real Chromium."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.api.web.readable import assert_readable
from tests.api.web.scanner import scanned
from tests.api.web.visitor import PHONE
from tests.backends import eventually
from tests.services.tournaments.event import Event

pytestmark = pytest.mark.long

SCREENS = ({"width": 1920, "height": 1080}, {"width": 1280, "height": 720})
PAGE_MS = 8000
PAGE_NUMBER = re.compile(r"Page (\d+) (?:of|sur) (\d+)")
LONG = "Maximiliane Wilhelmina von Hohenzollern-Sigmaringen y Mendoza"
KINDS = (LONG, "Aleksandra Wiśniewska", "عبد الرحمن بن محمد بن خلدون الحضرمي", LONG.upper(), "Li")
NAMES = [f"{KINDS[number % len(KINDS)]} {number:02}" for number in range(50)]

# Each piece of text, with how much of it shows through the window and every box that clips it.
TEXTS = """() => {
  const walker = document.createTreeWalker(document.querySelector(".projector"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim()) continue;
    const range = document.createRange();
    range.selectNode(node);
    const box = range.getBoundingClientRect();
    const frames = [{ left: 0, top: 0, right: innerWidth, bottom: innerHeight }];
    for (let parent = node.parentElement; parent; parent = parent.parentElement) {
      if (getComputedStyle(parent).overflow !== "visible") frames.push(parent.getBoundingClientRect());
    }
    const within = (frame) =>
      box.left > frame.left - 2 && box.right < frame.right + 2 &&
      box.top > frame.top - 2 && box.bottom < frame.bottom + 2;
    const page = node.parentElement.closest(".turns")?.getBoundingClientRect();
    texts.push({
      text: node.data,
      panel: node.parentElement.closest("section")?.ariaLabel,
      size: Number.parseFloat(getComputedStyle(node.parentElement).fontSize),
      whole: frames.every(within),
      onAnotherPage: Boolean(page) && (box.left >= page.right || box.right <= page.left),
    });
  }
  return texts;
}"""


def open_projector(visit, event, **preferences):
    """Its clock is the test's, so that the test can turn the pages."""
    projector = visit("", url=event.server.url, viewport=SCREENS[0], preferences=preferences)
    projector.page.clock.install()
    projector.page.goto("about:blank")
    return projector.go(f"tournament/{event.id}?projector")


def in_view(projector):
    """The texts that each panel shows now. None may be cut off or too small."""
    texts = [each for each in projector.page.evaluate(TEXTS) if not each["onAnotherPage"]]
    assert [each for each in texts if not each["whole"] or each["size"] < 11] == []
    assert projector.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    panels = {}
    for each in texts:
        panels.setdefault(each["panel"], []).append(each["text"])
    return panels


def pages_unseen(views):
    texts = ((panel, text) for view in views for panel in view for text in view[panel])
    seen = {(panel, int(found[1]), int(found[2])) for panel, text in texts if (found := PAGE_NUMBER.fullmatch(text))}
    return {(panel, page + 1, count) for panel, _, count in seen for page in range(count)} - seen


def every_page(projector):
    """For each size of screen, what is in view at each turn of the pages until all have shown."""
    for screen in SCREENS:
        projector.page.set_viewport_size(screen)
        projector.page.evaluate("dispatchEvent(new Event('resize'))")
        assert projector.overflow() == 0
        views = [in_view(projector)]
        # Time also passes by itself, so a page may go by unseen and have to come round again.
        while pages_unseen(views):
            assert len(views) < 40, pages_unseen(views)
            projector.page.clock.fast_forward(PAGE_MS)
            views.append(in_view(projector))
        yield views


def names_in(views, panel):
    return {text for view in views for text in view[panel] if text in NAMES}


def enter(server, count, **plan):
    event = Event(server, players=0, start=False, **plan)
    event.do("invites", names=NAMES[:count])
    return event


def test_fifty_long_names_fit_from_sign_up_to_the_podium(visit, sqlite_server):
    event = enter(sqlite_server, 50, name=f"The {LONG} Memorial Cup of the Harbour Board Game Club", tableSize=4)
    projector = open_projector(visit, event, theme="dark")
    assert scanned(projector.page.locator(".qr")).endswith(f"/#/tournament/{event.id}")
    for views in every_page(projector):
        assert names_in(views, "Players") == set(NAMES)

    event.do("announcements", text="An older one")
    announcement = "Lunch is served in the hall on the first floor. " * 10 + "Be back by two."
    event.do("announcements", text=announcement)
    first = event.do("start", entropy="3 5 1 6 2 2 4 1")["rounds"][0]
    expect(projector.region("Pairings")).to_contain_text("Find your name")
    [last] = [each["player"]["id"] for each in event.read()["standings"] if each["player"]["name"] == NAMES[49]]
    [number] = [table["number"] for table in first["tables"] if last in table["playerIds"]]
    expect(projector.region("Pairings").get_by_role("listitem").filter(has_text="Li 49")).to_have_text(f"{number}Li 49")
    for views in every_page(projector):
        assert names_in(views, "Pairings") == set(NAMES)
        assert views[0]["Announcements"] == [announcement]
    assert scanned(projector.page.locator(".qr")).endswith(event.id)

    event.do("announcements", text="The last round ends at five.")
    event.finish_round()
    *done, _ = event.tables()
    for match, players in done:
        event.rule(match, *range(1, len(players) + 1))
    expect(projector.region("Pairings")).to_contain_text("Tables finished: 12 of 13")
    assert_readable(projector)
    leaders = {each["player"]["name"] for each in event.read()["standings"][:5]}
    for views in every_page(projector):
        assert names_in(views, "Pairings") == names_in(views, "Standings") == set(NAMES)
        assert all(leaders <= set(view["Standings"]) for view in views)

    winner = event.finish_round()["standings"][0]["player"]["name"]
    expect(projector.region("Deals").locator("code")).to_have_count(2)
    for views in every_page(projector):
        assert winner in views[0]["Podium"]
        assert names_in(views, "Standings") == set(NAMES)


def past_round(event, number):
    """The tournament, once it has ended or gone on to a later round."""
    tournament = event.read()
    return (tournament["status"] != "ACTIVE" or len(tournament["rounds"]) > number) and tournament


@pytest.mark.parametrize(("players", "size"), [(21, 2), (16, 4)])
def test_a_knockout_shows_as_much_of_its_bracket_as_fits(visit, sqlite_server, players, size):
    event = enter(sqlite_server, players, format="KNOCKOUT", tableSize=size)
    tournament = event.do("start")
    projector = open_projector(visit, event)
    while tournament["status"] == "ACTIVE":
        round = tournament["rounds"][-1]
        expect(projector.page.locator("header .tag")).to_have_text(
            "Final" if round["final"] else f"Round {round['number']}"
        )
        names = {each["player"]["id"]: each["player"]["name"] for each in tournament["standings"]}
        playing = {names[id] for table in round["tables"] for id in table["playerIds"]}
        for views in every_page(projector):
            assert "Final" in views[0]["Bracket"]
            assert playing <= names_in(views, "Pairings" if len(round["tables"] + round["byes"]) > 8 else "Bracket")
        event.finish_round()
        tournament = eventually(partial(past_round, event, round["number"]))
    expect(projector.region("Podium")).to_be_visible()


def test_the_widest_texts_that_the_server_takes_still_fit(visit, sqlite_server):
    event = Event(sqlite_server, players=0, start=False, name="W" * 120, tableSize=4, rounds=1)
    event.do("invites", names=[f"{'W' * 62}{number:02}" for number in range(12)])
    event.do("start", entropy="W" * 200)
    event.do("announcements", text="W" * 500)
    projector = open_projector(visit, event)
    phone = visit(f"tournament/{event.id}", viewport=PHONE)
    for region in ("Pairings", "Podium"):
        for visitor in (projector, phone):
            expect(visitor.region(region)).to_be_visible()
        assert phone.overflow() == 0
        for views in every_page(projector):
            assert region in views[0]
        if region == "Pairings":
            event.finish_round()


def test_it_fits_in_french_too(visit, sqlite_server):
    event = enter(sqlite_server, 9, name=f"The {LONG} Memorial Cup", rounds=1, finalTable=2)
    event.do("announcements", text="Lunch is served in the hall on the first floor. " * 10)
    projector = open_projector(visit, event, language="fr")
    expect(projector.page.locator("html")).to_have_attribute("lang", "fr")

    def shows_everyone(pane):
        projector.page.locator(pane).wait_for()
        for views in every_page(projector):
            assert {name for view in views for panel in view for name in names_in([view], panel)} == set(NAMES[:9])

    shows_everyone(".pane-invitation .qr")
    event.do("start", entropy="3 5 1 6 2 2 4 1")
    shows_everyone(".pane-pairings")
    event.finish_round()
    shows_everyone(".pane-standings > .quiet")
    event.finish_round()
    shows_everyone(".podium")


def test_a_shared_place_shares_a_step(visit, sqlite_server):
    event = enter(sqlite_server, 4, rounds=1)
    event.do("start")
    event.finish_round()
    projector = open_projector(visit, event)
    steps = projector.region("Podium").get_by_role("listitem")
    expect(steps).to_contain_text(["1stShared5 points", "3rdShared1 point"])
    assert_readable(projector)
    for views in every_page(projector):
        assert names_in(views, "Podium") == set(NAMES[:4])
