"""Commands that rotate a store's signing key and its secret. Both are safe while servers use the store."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

from api.cli.flags import settings_flags
from services.ambient import SYSTEM_CLOCK
from services.settings import CannotStart

if TYPE_CHECKING:
    from services.store.database import Database

_AFTER_A_NEW_SECRET = """\
The store has a new secret, and every node uses it.

These have stopped working:
  Tournament invites   Unused codes are void. Organisers list their invites again, and hand out the new codes.
  Recovery links       Issue a new link for each one that is unused.
  Stream tickets       Clients ask for new ones. Open streams go on.

These still follow from an earlier secret:
  Webhooks             Each keeps its signing secret. Ask their owners to create new ones, and delete the old.
  Daily challenges     The deals before {first_new_day} stay, because their commitments are published.
  Older tournaments    One without a `commitment` keeps the deals of its duplicate rounds.

Take a new backup now. If an old one has leaked, run `kifu rotate-key` too: it holds the signing key, unless that is
your own."""


@contextmanager
def _store_at(location: str) -> Iterator["Database"]:
    from services.store.backup import require_store
    from services.store.database import STORE_ERRORS, cause_of, open_database

    require_store(location)
    with closing(open_database(location)) as database:
        try:
            yield database
        except STORE_ERRORS as error:
            raise CannotStart(f"Cannot write to the store ({cause_of(error)}).") from None


@click.command()
@click.argument("file", required=False)
@click.option("--generate", is_flag=True, help="Go back from a key of your own to one that the store keeps.")
@settings_flags("database")
def rotate_key(file: str | None, generate: bool, database: str) -> None:
    """Sign with a new key from now on: your own from FILE, or else one that the store keeps.

    Running nodes need FILE as their --next-signing-key. Old public keys stay published.
    """
    from services.signing import key_rotation
    from services.signing.key_file import read_key_file
    from services.signing.key_table import current_key, read_keys

    if file is not None and generate:
        raise click.UsageError("Give FILE or --generate, not both.")
    hosts_key = None if file is None else read_key_file(file)
    with _store_at(database) as store:
        old = current_key(read_keys(store.rows), SYSTEM_CLOCK.now())
        if old and old.from_host and not (hosts_key or generate):
            raise CannotStart("This store signs with a key of your own. Name the next key's FILE, or add --generate.")
        new = key_rotation.rotate_key(store, hosts_key, SYSTEM_CLOCK)
        is_scrubbed = key_rotation.scrubbed(store)
    if old and old.id == new:
        click.echo(f"The store signs with {new} already.")
        return
    click.echo(f"The store now signs with {new}. Earlier keys stay published. Take a new backup.")
    if hosts_key:
        click.echo("Start nodes with this file as --signing-key from now on.")
    elif old and old.from_host:
        click.echo("Start nodes without --signing-key from now on.")
    if not is_scrubbed:
        click.echo("A long read holds the store's -wal file, so a copy of the old key is still in there.", err=True)


@click.command()
@settings_flags("database")
def rotate_secret(database: str) -> None:
    """Give the store a new secret, so that an old backup no longer predicts deals or forges invites.

    Unused tournament invites and recovery links stop working. Tokens and passwords do not change.
    """
    from services.challenges.challenges import first_day_dealt_after
    from services.signing import store_secrets

    with _store_at(database) as store:
        since = store_secrets.rotate_secret(store, SYSTEM_CLOCK)
    click.echo(_AFTER_A_NEW_SECRET.format(first_new_day=first_day_dealt_after(since)))
