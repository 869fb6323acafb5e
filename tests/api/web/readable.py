"""One check of a page in both themes, for a test to make on its way."""

from tests.api.web.looks import serious_findings, small_text

_SWAP_THEME = """theme => {
  const { dataset } = document.documentElement;
  const before = dataset.theme;
  dataset.theme = theme;
  return before;
}"""


def assert_readable(visitor):
    """Nothing is too small or too wide, and axe-core finds nothing serious."""
    page = visitor.page
    assert small_text(page) == []
    assert visitor.overflow() == 0
    for theme in ("light", "dark"):
        before = page.evaluate(_SWAP_THEME, theme)
        assert serious_findings(page) == [], theme
        page.evaluate(_SWAP_THEME, before)
