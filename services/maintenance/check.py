"""Reads a whole store and says what is damaged. It writes nothing, and is safe while servers use the store."""

from collections.abc import Mapping
from contextlib import closing
from itertools import groupby
from typing import Any

import msgspec

from domain.game import Game
from services.maintenance.stream_checks import Fault, StreamChecker
from services.matches.games import Games
from services.signing.key_table import key_faults, read_keys
from services.signing.store_secrets import read_later_secrets, secret_faults
from services.store.backup import require_store
from services.store.database import STORE_ERRORS, Database, cause_of, kept_tables, open_database
from services.store.match_codec import MATCH_PREFIX
from services.store.scan import SEAL, Scan, Seal

WHOLE_STORE = "the store"
"""Stands for a stream's name, where a fault is in no one stream."""

_MATCHES_AT_ONCE = 1000


class Report(msgspec.Struct):
    events: int = 0
    streams: int = 0
    faults: list[tuple[str, str]] = []
    """Each damaged stream, with the first thing that is wrong in it."""
    unknown_games: dict[str, int] = {}
    """How many matches of each game that is not loaded had only their versions and hashes checked."""


def check_store(location: str, games: Mapping[str, Game[Any]]) -> Report:
    """Raises CannotStart if the location holds no store that can be opened."""
    require_store(location)
    report = Report()
    with closing(open_database(location, create=False)) as database:
        try:
            report.faults += [(WHOLE_STORE, f"the file is damaged ({fault})") for fault in database.file_faults()]
            tables = database.columns(database.rows)
            kept = kept_tables(int(database.meta()["format"]))
            report.faults += [(WHOLE_STORE, f"the table `{name}` is missing") for name in kept if name not in tables]
            _check_keys(database, tables, report)
            _check_streams(database, Games(games), report)
            if {"id", "version"} <= set(tables.get("matches", ())):
                _check_ends_of_matches(database, report)
        except STORE_ERRORS as error:
            report.faults.append((WHOLE_STORE, f"it cannot be read to its end ({cause_of(error)})"))
    return report


def _check_keys(database: Database, tables: Mapping[str, list[str]], report: Report) -> None:
    if "signing_keys" in tables:
        report.faults += [(WHOLE_STORE, fault) for fault in key_faults(read_keys(database.rows))]
    if "later_secrets" in tables:
        report.faults += [(WHOLE_STORE, fault) for fault in secret_faults(read_later_secrets(database.rows))]


def _check_streams(database: Database, games: Games, report: Report) -> None:
    checker = StreamChecker(games, database.read_stream)
    expected = _seal_of(database)
    found = Seal(expected.last if expected else 0)
    with database.snapshot() as (query, last):
        for stream, group in groupby(Scan(database, query, last).by_stream(), lambda event: event.stream):
            events = list(group)
            report.streams += 1
            report.events += len(events)
            for event in events:
                found.add(event)
            try:
                checker.check(stream, events)
            except Fault as fault:
                report.faults.append((stream, str(fault)))
    report.unknown_games = dict(checker.unknown_games)
    if expected and found.events != expected.events:
        report.faults.append((WHOLE_STORE, f"it was backed up with {expected.events} events, and has {found.events}"))
    elif expected and found != expected:
        report.faults.append((WHOLE_STORE, "an event has changed since it was backed up"))


def _seal_of(database: Database) -> Seal | None:
    """None for a store that is no backup, or a backup of format 1 that an older release made."""
    text = database.meta().get(SEAL)
    try:
        return None if text is None else msgspec.json.decode(text, type=Seal)
    except msgspec.DecodeError:
        # No events have this seal, so it is reported like any other that does not fit.
        return Seal(last=0, checksum="damaged")


def _check_ends_of_matches(database: Database, report: Report) -> None:
    """A hash chain does not show that its last events are gone. The lobby remembers how long each match was."""
    named = {stream for stream, _ in report.faults}
    statement = f"SELECT id, version FROM matches WHERE id > ? ORDER BY id LIMIT {_MATCHES_AT_ONCE}"
    after = ""
    while rows := database.rows(statement, after):
        versions = {MATCH_PREFIX + row["id"]: row["version"] for row in rows}
        for stream, tip in database.tips(versions).items():
            if tip.version < versions[stream] and stream not in named:
                report.faults.append((stream, f"version {tip.version + 1} is missing"))
        after = rows[-1]["id"]
