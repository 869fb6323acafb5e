"""`kifu tournament`: an organiser's commands, which use a server's public API."""

import click

from api.cli.tournament import archive, create, entries, organising, rounds, tables

_MODULES = (create, entries, organising, rounds, tables, archive)


@click.group(commands=[command for module in _MODULES for command in module.COMMANDS])
def tournament() -> None:
    """Run a tournament on a server. A PLAYER is a name or an id."""
