"""The commands in docs/fair-deals.md print what their comments say."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.harness import ROOT, environment


def test_the_example_ends_in_a_sound_record(sqlite_server, tmp_path):
    page = (ROOT / "docs/fair-deals.md").read_text("utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = environment(URL=sqlite_server.url, PATH=path, no_proxy="*")

    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=variables, capture_output=True, text=True)

    assert done.stdout.split() == re.findall(r"    # (\w+)$", script, re.MULTILINE), done.stderr
    assert done.stdout.endswith("SOUND\n")
