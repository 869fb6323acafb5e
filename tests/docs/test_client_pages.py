"""The pages for authors say what the server does."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from api.wire import STATUSES
from domain.refusal import Code
from services.settings import Settings
from services.webhooks.courier import BACK_OFF
from tests.api.graphql.test_clients import installed  # noqa: F401
from tests.docs.programs import require
from tests.harness import ROOT, environment


def page(name):
    return (ROOT / "docs" / name).read_text()


def run_commands(name, host):
    """The lines that a page's commands print, and those that its comments promise."""
    require("bash", "curl", "jq")
    script = "".join(re.findall(r"```sh\n(.*?)```", page(name), re.DOTALL))
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = environment(KIFU_SERVER=host.url, PATH=path, no_proxy="*")
    run = subprocess.run(["bash", "-euc", script], capture_output=True, text=True, cwd=ROOT, env=variables, timeout=120)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout.splitlines(), re.findall(r"    # (.+)", script)


def test_write_a_client_prints_what_its_comments_say(host):
    printed, promised = run_commands("write-a-client.md", host)
    assert promised and printed == promised


@pytest.mark.long
def test_the_javascript_of_write_a_client_prints_what_its_comments_say(host, installed):  # noqa: F811
    script = "".join(re.findall(r"```js\n(.*?)```", page("write-a-client.md"), re.DOTALL))
    (installed / "page.js").write_text(script)
    shutil.copytree(ROOT / "clients/js", installed / "node_modules/kifu-client", ignore=lambda *_: ["node_modules"])
    variables = environment(KIFU_SERVER=host.url)

    run = subprocess.run(["node", "page.js"], capture_output=True, text=True, cwd=installed, env=variables, timeout=120)

    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.splitlines() == re.findall(r"    // (.+)", script) != []


def test_the_oauth_page_prints_what_its_comments_say(host):
    printed, promised = run_commands("oauth.md", host)
    assert promised and printed == promised


def test_the_errors_page_has_every_code_with_its_status():
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| \S.* \| \S.* \|$", page("errors.md"), re.MULTILINE)
    assert rows == [(code.value, str(STATUSES[code])) for code in Code]


def test_the_webhooks_page_has_the_real_waits():
    waits = re.findall(r"(\d+) (s|min|h)\b", re.search(r"The waits are (.*?), each", page("webhooks.md"))[1])
    seconds = [int(count) * {"s": 1, "min": 60, "h": 3600}[unit] for count, unit in waits]
    assert seconds == [Settings().webhook_retry * factor for factor in BACK_OFF]
