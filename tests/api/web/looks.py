"""Checks of how a page looks, as it stands."""

from functools import cache

from tests.clients.node import npm
from tests.harness import ROOT

_TOOLS = ROOT / ".ci/javascript"

_SMALL_TEXT = """() => {
  const found = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: element } = texts.currentNode;
    if (!data.trim() || !element.checkVisibility({ visibilityProperty: true }) || element.closest("title")) continue;
    const matrix = element.getScreenCTM?.();
    const size = parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    if (size < 10.95) found.push(`${data.trim()} (${size.toFixed(1)} px)`);
  }
  return found;
}"""


@cache
def _axe():
    script = _TOOLS / "node_modules/axe-core/axe.min.js"
    if not script.exists():
        npm(_TOOLS, "ci", "--prefer-offline", "--no-audit", "--no-fund")
    return script.read_text("utf-8")


def serious_findings(page):
    """What axe-core finds serious or critical, as its rule and the markup at fault."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    violations = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
    serious = (each for each in violations if each["impact"] in ("serious", "critical"))
    return [f"{each['id']}: {node['html'][:160]}" for each in serious for node in each["nodes"]]


def small_text(page):
    """Each visible text that is drawn under 11 px."""
    return page.evaluate(_SMALL_TEXT)
