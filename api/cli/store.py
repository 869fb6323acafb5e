"""Commands that work on a store directly. All but `restore` are safe while a server is using it."""

import asyncio

import click

from api.cli.flags import settings_flags
from services.settings import Settings


@click.command()
@settings_flags("database")
def rebuild(database: str) -> None:
    """Rebuild every projection from the log."""
    from services.bootstrap import open_services
    from services.store.backup import require_store

    require_store(database)
    with open_services(Settings(database=database), {}) as app:
        asyncio.run(app.projector.rebuild())
        click.echo(f"Rebuilt every projection, up to position {app.log.database.last_position()} of the log.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@settings_flags("database")
def backup(file: str, database: str) -> None:
    """Copy the whole store into FILE, a new SQLite store."""
    from services.store.backup import back_up

    click.echo(f"Copied {back_up(database, file)} events. The copy holds the secrets of live matches: keep it safe.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@settings_flags("database")
def restore(file: str, database: str) -> None:
    """Copy a backup, or any SQLite store, into an empty store that no server is using yet."""
    from services.bootstrap import sole_server
    from services.store.backup import copy_store

    with sole_server(Settings(database=database)):
        click.echo(f"Restored {copy_store(file, database)} events.")
        click.get_current_context().invoke(rebuild, database=database)


@click.command()
@settings_flags("database")
def admin_token(database: str) -> None:
    """Print a new admin token. It revokes the admin's other stored tokens."""
    from services.bootstrap import open_services

    with open_services(Settings(database=database), {}) as app:
        if not app.log.database.last_position():
            click.echo("This store is new or empty. If you meant another, name it with --database.", err=True)
        click.echo(asyncio.run(app.players.admin_token()))
