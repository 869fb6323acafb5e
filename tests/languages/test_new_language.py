"""Two catalogues add a language. They are tried on a copy of the source."""

import shutil
import subprocess
import sys

import pytest
from babel.messages.pofile import write_po

from tests import harness
from tests.languages import catalogues


@pytest.mark.long
def test_catalogues_alone_add_a_language(tmp_path, monkeypatch, start_server):
    copy = tmp_path / "copy"
    for folder in ("api", "clients/js/kifu", "domain", "services", "tests/languages"):
        shutil.copytree(harness.ROOT / folder, copy / folder)
    subprocess.run([sys.executable, "-m", "tests.languages.catalogues", "pt-br"], cwd=copy, check=True)
    path = copy / "domain/locales/pt_BR.po"
    assert set(copy.rglob("pt_BR.*")) == {path, copy / "api/web/locales/pt_BR.po"}

    catalogue = catalogues.read(path)
    for entry in filter(lambda each: each.id, catalogue):
        entry.string = tuple(f"<{form}>" for form in entry.id) if entry.pluralizable else f"<{entry.id}>"
    with path.open("wb") as file:
        write_po(file, catalogue)

    monkeypatch.setattr(harness, "ROOT", copy)
    server = start_server()
    id, (aki, _) = server.match()
    english, translated = (aki.send("GET", f"/v1/matches/{id}/events?lang={tag}") for tag in ("en", "pt-BR"))
    assert translated.headers["content-language"] == "pt-br"
    joined = [reply.json()["events"][1]["text"] for reply in (english, translated)]
    assert joined[1] == f"<{joined[0]}>"
    assert "it, pt-br" in harness.refusal(aki.get, "/v1/games", lang="Portuguese").detail
