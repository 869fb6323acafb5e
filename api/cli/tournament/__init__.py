"""`kifu tournament`: an organiser's commands, which use a server's public API."""

import click

from api.cli.tournament import archive, create, entries, rounds, tables


@click.group(commands=create.COMMANDS + entries.COMMANDS + rounds.COMMANDS + tables.COMMANDS + archive.COMMANDS)
def tournament() -> None:
    """Run a tournament on a server. A PLAYER is a name or an id."""
