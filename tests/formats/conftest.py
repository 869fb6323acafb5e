import itertools
import json

import pytest

from domain.signature import public_jwk
from tests.api.cli.shell import run


@pytest.fixture
def file_of(tmp_path):
    """Saves bytes, a text or a JSON value as a new file."""
    numbers = itertools.count()

    def save(content):
        text = content if isinstance(content, bytes | str) else json.dumps(content)
        file = tmp_path / f"file {next(numbers)}.json"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return file

    return save


@pytest.fixture
def check(file_of):
    """Runs `kifu verify` on a record. A receipt that is no text is saved as a file. `keys` are signing keys."""

    def verify(record, *receipts, keys=None):
        flags = [f"--receipt={each if isinstance(each, str) else file_of(each)}" for each in receipts]
        if keys is not None:
            flags.append(f"--keys={file_of({'keys': [public_jwk(key.id) for key in keys]})}")
        return run("verify", file_of(record), *flags)

    return verify
