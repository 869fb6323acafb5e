"""The values of `kifu verify`'s --keys and --receipt. A bad one is a usage error, and says nothing about the record."""

import os.path
from pathlib import Path

import click

from api.cli.terminal import printable
from domain.match.key_set_file import MOST_KEY_SET_BYTES, read_key_set
from domain.match.receipt_file import looks_like_a_receipt, read_receipt, read_receipts
from domain.match.record import Record
from domain.match.record_file import MOST_BYTES
from domain.match.verdict import Unsound
from domain.refusal import quoted


def read_up_to(file: Path, most: int) -> bytearray:
    """A pipe has no size to ask for, so read up to just past the limit."""
    data = bytearray()
    with file.open("rb") as stream:
        while len(data) <= most and (chunk := stream.read(2**20)):
            data += chunk
    return data


# ParamType takes a type argument only in the newest versions of click.
class KeySet(click.ParamType):  # type: ignore[type-arg]
    """The path of a JWKS. It gives the ids of the keys."""

    name = "file"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> frozenset[str]:
        if value.lower().startswith(("http://", "https://")):
            self.fail("kifu verify works offline. Save the key set as a file, and give its path.", param, ctx)
        try:
            return read_key_set(read_up_to(Path(value), MOST_KEY_SET_BYTES))
        except (Unsound, OSError) as fault:
            self.fail(_about_file(value, fault), param, ctx)


class Receipts(click.ParamType):  # type: ignore[type-arg]
    """One receipt as it was pasted, or the path of a file of them. It gives a list."""

    name = "receipt|file"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> list[str | Record]:
        # Unlike Path.exists, this takes a text that is too long for a file's name.
        if os.path.exists(value):
            try:
                return read_receipts(read_up_to(Path(value), MOST_BYTES))
            except (Unsound, OSError) as fault:
                self.fail(_about_file(value, fault), param, ctx)
        try:
            return [read_receipt(value)]
        except Unsound as fault:
            no_file = "" if looks_like_a_receipt(value) else f"there is no file {quoted(value)}, and "
            self.fail(printable(f"{no_file}{fault}."), param, ctx)


def _about_file(path: str, fault: Unsound | OSError) -> str:
    return printable(f"{path}: {fault.strerror if isinstance(fault, OSError) else fault}.")
