"""A `kifu` command in this process, which saves the second that starting one takes."""

from click.testing import CliRunner

from api.cli.main import main


def run(*arguments):
    """Its exit code and all that it printed."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    return result.exit_code, result.output
