"""Runs Node and npm."""

import shutil
import subprocess
from pathlib import Path

from tests.harness import ROOT, environment

HERE = Path(__file__).parent
LIBRARY = ROOT / "clients/js"


def npm(folder, *words):
    run = subprocess.run([shutil.which("npm"), *map(str, words)], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def run_script(project, script, server, actions=None, flags=(), **variables):
    """The lines that a script prints. It must succeed, and end by itself: the library may leave nothing running.

    A line that names one of `actions` is a request. The script gets an empty line once that is done.
    """
    command = ["node", "--no-warnings", *flags, script]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    variables = environment(KIFU_SERVER=server.url, **variables)
    printed = []
    with subprocess.Popen(command, cwd=project, env=variables, text=True, **pipes) as node:
        try:
            for line in node.stdout:
                printed.append(line.rstrip("\n"))
                if action := (actions or {}).get(printed[-1]):
                    action()
                    print(file=node.stdin, flush=True)
            assert node.wait() == 0, "\n".join(printed)
        finally:
            node.kill()
    return printed


def run_tests(project, script, server, actions=None, flags=(), **variables):
    """Run a script of `node:test` tests."""
    printed = run_script(project, script, server, actions, ["--test-reporter=tap", *flags], **variables)
    assert "# fail 0" in printed and "# pass 0" not in printed, "\n".join(printed)
