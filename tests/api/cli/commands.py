"""Commands run in the test's own process, which saves starting an interpreter for each."""

import os

from click.testing import CliRunner

from api.cli.main import main


def run(*arguments, **variables):
    unset = {name: None for name in os.environ if name.startswith("KIFU_")}
    return CliRunner().invoke(main, list(map(str, arguments)), env=unset | variables, catch_exceptions=False)


def succeeds(*arguments, **variables):
    result = run(*arguments, **variables)
    assert result.exit_code == 0, result.output
    return result.stdout


def fails(*arguments, **variables):
    """The one line that says why."""
    result = run(*arguments, **variables)
    assert result.exit_code == 1 and result.stderr.count("\n") == 1, result.output
    return result.stderr
