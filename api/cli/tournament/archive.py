"""`kifu tournament archive`: saves a whole tournament, for `kifu verify`."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from api.cli.terminal import printable
from api.cli.tournament.client import TournamentClient, path_of, with_client
from api.cli.tournament.options import ID


@click.command()
@ID
@click.option("-o", "--output", metavar="FILE", help="By default kifu-tournament-ID.zip. - is standard output.")
@with_client
def archive(client: TournamentClient, id: str, output: str | None) -> None:
    """Save a tournament that is over as one zip file, which `kifu verify` checks."""
    chunks = client.download(id, "/archive")
    if output == "-":
        sys.stdout.buffer.writelines(chunks)
        return
    file = Path(output or f"kifu-tournament-{path_of(id).rpartition('/')[2]}.zip")
    try:
        _write(file, chunks)
    except OSError as error:
        raise click.ClickException(printable(f"Cannot write {file}: {error.strerror}.")) from None
    click.echo(printable(f"Saved {file}. `kifu verify` checks it."))


def _write(file: Path, chunks: Iterable[bytes]) -> None:
    """A download that fails leaves no new file, and an earlier plain file as it was."""
    if file.is_symlink() or (file.exists() and not file.is_file()):
        # A link, a pipe or a device must not be replaced.
        with file.open("wb") as stream:
            stream.writelines(chunks)
        return
    part = file.with_name(f"{file.name}.part")
    try:
        with part.open("wb") as stream:
            stream.writelines(chunks)
        part.replace(file)
    finally:
        part.unlink(missing_ok=True)


COMMANDS = [archive]
