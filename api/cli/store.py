"""Commands that work on a store directly. All are safe while a server is using it."""

import asyncio
from contextlib import closing
from pathlib import Path

import click

from api.cli.flags import settings_flags
from services.settings import CannotStart, Settings


def _require_store(location: str) -> None:
    """Opening a mistyped path would quietly make an empty store."""
    if "://" not in location and not Path(location).expanduser().is_file():
        raise CannotStart(f"There is no store at {location}. Name one with --database.")


def _copy(source: str, target: str) -> int:
    from eventsourcing.persistence import PersistenceError

    from services.store.backup import copy_store
    from services.store.database import open_database

    _require_store(source)
    with closing(open_database(source)) as origin, closing(open_database(target)) as copy:
        try:
            return copy_store(origin, copy)
        except PersistenceError as error:
            cause = str(error).partition("\n")[0]
            raise CannotStart(f"The copy failed, and the target holds no event: {cause}") from None


@click.command()
@settings_flags("database")
def rebuild(database: str) -> None:
    """Rebuild every projection from the log."""
    from services.bootstrap import open_services

    _require_store(database)
    with open_services(Settings(database=database), {}) as app:
        asyncio.run(app.projector.rebuild())
        click.echo(f"Rebuilt every projection, up to position {app.log.database.last_position()} of the log.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@settings_flags("database")
def backup(file: str, database: str) -> None:
    """Copy the whole store into FILE, a new SQLite store."""
    click.echo(f"Copied {_copy(database, file)} events. The copy holds the secrets of live matches: keep it safe.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@settings_flags("database")
def restore(file: str, database: str) -> None:
    """Copy a backup, or any SQLite store, into an empty store that no server is using yet."""
    click.echo(f"Restored {_copy(file, database)} events.")
    click.get_current_context().invoke(rebuild, database=database)


@click.command()
@settings_flags("database")
def admin_token(database: str) -> None:
    """Print a new admin token. It revokes those that this command gave before."""
    from services.bootstrap import open_services

    with open_services(Settings(database=database), {}) as app:
        click.echo(asyncio.run(app.players.admin_token()))
