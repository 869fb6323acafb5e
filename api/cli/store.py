"""Commands that work on a store directly. All but `restore` are safe while a server is using it."""

import asyncio
from typing import TYPE_CHECKING

import click

from api.cli.flags import settings_flags
from api.cli.terminal import printable
from services.settings import Settings

if TYPE_CHECKING:
    from services.maintenance.check import Report


@click.command()
@settings_flags("database", "games", "sheets")
def check(database: str, games: str, sheets: str) -> None:
    """Read the whole store: versions, hash chains and decoding. Exit 1 names each damaged stream."""
    report = _checked(database, games=games, sheets=sheets)
    if report.faults:
        raise click.ClickException("The store is damaged. Mend the streams above from a backup.")
    click.echo(f"The store is sound: {report.events} events in {report.streams} streams.")


def _checked(location: str, *, games: str, sheets: str) -> "Report":
    """Check a store, and print what is wrong with it."""
    from api.games import load_games
    from services.maintenance.check import check_store

    report = check_store(location, load_games(sheets, games))
    for stream, fault in report.faults:
        click.echo(printable(f"{stream}: {fault}."))
    for game, matches in report.unknown_games.items():
        note = f"Matches of {game}: {matches}, with only their hashes checked. Name the game with --games or --sheets."
        click.echo(printable(note))
    return report


@click.command()
@settings_flags("database")
def rebuild(database: str) -> None:
    """Make every projection's tables anew, and fill them from the log."""
    from services.bootstrap import open_services
    from services.store.backup import require_store

    require_store(database)
    with open_services(Settings(database=database), {}, signs=False) as app:
        asyncio.run(app.projector.rebuild())
        click.echo(f"Rebuilt every projection, up to position {app.log.database.last_position()} of the log.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False))
@settings_flags("database")
def backup(file: str, database: str) -> None:
    """Copy the whole store into FILE, a new SQLite store."""
    from services.store.backup import back_up

    click.echo(
        f"Copied {back_up(database, file)} events. The copy holds keys and the secrets of live matches: keep it safe."
    )


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@click.option("--allow-damaged", is_flag=True, help="Restore it even if some streams are damaged.")
@settings_flags("database", "games", "sheets")
def restore(file: str, database: str, games: str, sheets: str, allow_damaged: bool = False) -> None:
    """Check a backup, or any SQLite store, and copy it into an empty store that no server is using yet."""
    from services.bootstrap import sole_server
    from services.store.backup import copy_store

    with sole_server(Settings(database=database)):
        if _checked(file, games=games, sheets=sheets).faults and not allow_damaged:
            raise click.ClickException(f"{file} is damaged. Use another backup, or add --allow-damaged.")
        click.echo(f"Restored {copy_store(file, database)} events.")
    click.get_current_context().invoke(rebuild, database=database)


@click.command()
@settings_flags("database")
def admin_token(database: str) -> None:
    """Print a new admin token. It revokes the admin's other stored tokens."""
    from services.bootstrap import open_services

    with open_services(Settings(database=database), {}, signs=False) as app:
        if not app.log.database.last_position():
            click.echo("This store is new or empty. If you meant another, name it with --database.", err=True)
        click.echo(asyncio.run(app.players.admin_token()))
