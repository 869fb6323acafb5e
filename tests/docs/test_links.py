"""Each link between the repository's Markdown pages leads to a file, and to a heading if it names one."""

import re
from collections import Counter
from urllib.parse import unquote

import pytest

from tests.harness import ROOT

PATTERNS = ("README.md", "docs/*.md", "examples/README.md", "examples/*/README.md", "clients/*/README.md")
PAGES = sorted(page for pattern in PATTERNS for page in ROOT.glob(pattern))


def prose(page):
    """The page's text without its blocks of code."""
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """The anchors that GitHub gives the page's headings. It numbers those that repeat."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def broken_links(page):
    without_code = re.sub(r"`[^`]*`", "", prose(page))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", without_code):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    (tmp_path / "other.md").write_text("# The `store`'s secret\n## Tests\n## Tests\n```sh\n# comment\n```\n")
    good = ["other.md", "other.md#the-stores-secret", "other.md#tests-1", "#top", "https://example.org/gone"]
    bad = ["gone.md", "other.md#comment", "other.md#tests-2", "#bottom"]
    page = tmp_path / "page.md"
    page.write_text("# Top\n`[code](code.md)`\n" + "\n".join(f"[`text`]({link})" for link in good + bad))

    assert list(broken_links(page)) == bad
