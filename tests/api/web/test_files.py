"""How the client's files are served. These need no browser."""

import re

import pytest

from tests.harness import ROOT

STATIC = ROOT / "api/web/static"


@pytest.mark.parametrize(
    ("path", "kind"),
    [("/", "text/html"), ("/static/main.js", "text/javascript"), ("/static/kifu/index.js", "text/javascript")],
)
def test_files_carry_a_strict_policy_and_are_revalidated(sqlite_server, path, kind):
    reply = sqlite_server.http.get(path)
    assert reply.headers["content-type"].startswith(kind)
    policy = reply.headers["content-security-policy"]
    assert set(re.findall(r"'([^']+)'", policy)) == {"none", "self", "script"}
    assert reply.headers["cache-control"] == "no-cache"
    assert sqlite_server.http.get(path, headers={"If-None-Match": reply.headers["etag"]}).status_code == 304


@pytest.mark.parametrize(("wanted", "language"), [("xx,IT-ch,fr", "it"), ("../fr,,", "en")])
def test_the_texts_come_in_the_first_known_language_and_are_revalidated(sqlite_server, wanted, language):
    path = f"/static/texts.json?wanted={wanted}"
    reply = sqlite_server.http.get(path)
    assert reply.json()["language"] == language
    assert sqlite_server.http.get(path, headers={"If-None-Match": reply.headers["etag"]}).status_code == 304


@pytest.mark.parametrize(
    "path",
    ["/static/", "/static/none.js", "/static/%2e%2e/routes.py", "/static/a%00", "/static/kifu/%2e%2e/package.json"],
)
def test_anything_else_is_not_found(sqlite_server, path):
    assert sqlite_server.http.get(path).json()["code"] == "NOT_FOUND"


def test_no_file_names_another_host():
    texts = [file.read_text("utf-8") for file in STATIC.rglob("*.*")]
    assert {address for text in texts for address in re.findall(r"https?://[^\"'\s]*", text)} == {
        "http://www.w3.org/1999/xhtml",
        "http://www.w3.org/2000/svg",
    }
