"""Checks a tournament's archive offline. It holds one table's record at a time."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from domain.archive import files, report, table
from domain.archive.course import Course, Place
from domain.archive.files import Standing
from domain.archive.reading import Contents, check_files, parsed, read_log, read_manifest, whole
from domain.archive.receipts import Receipts
from domain.game import Game
from domain.match.difference import first_difference
from domain.match.record import Record
from domain.match.record_file import read_record
from domain.match.seating import read_options
from domain.match.signed import RecordClaims, check_signer
from domain.match.verdict import Unsound, Verdict, within_limits
from domain.match.verify import verify
from domain.refusal import Refusal, quoted
from domain.signature import read_signed
from domain.tournament.state import TournamentState

Progress = Callable[[Sequence[Place]], AbstractContextManager[Iterable[Place]]]
"""Wraps the tables while they are checked."""


def verify_contents(
    contents: Contents,
    games: Mapping[str, Game[Any]],
    receipts: Sequence[str | Record] = (),
    keys: Collection[str] | None = None,
    progress: Progress = nullcontext,
) -> Verdict:
    """What was checked and what was skipped, with the rulings among the notes. Raises Unsound at the first fault."""
    return within_limits(lambda: _verify(contents, games, Receipts(receipts), keys, progress))


def _verify(
    contents: Contents,
    games: Mapping[str, Game[Any]],
    receipts: Receipts,
    keys: Collection[str] | None,
    progress: Progress,
) -> Verdict:
    verdict = Verdict()
    manifest, signer = read_manifest(contents)
    check_signer(signer, keys, verdict, of="the archive", passed="every file matches the manifest, which is signed")
    check_files(contents, manifest)

    course = Course(read_log(contents, manifest))
    state = course.state
    if state.terms.id != manifest.tournament:
        raise Unsound(f"the log is that of another tournament than the manifest's, {quoted(state.terms.id)}")
    verdict.passed.append(f"the log of {state.terms.name!r} ({state.terms.id}) is a lawful course of events")
    _report_seatings(course, verdict)
    standings = parsed(whole(contents, files.STANDINGS), list[Standing], files.STANDINGS)
    names = {each.player: each.name for each in standings}
    _check_standings(state, standings, names)
    verdict.notes += report.deals(state)
    verdict.notes += (report.log_ruling(number, event, names) for number, event in course.rulings)

    places = _places(state, manifest.files, verdict)
    tables = _Tables(course, games, names, signer, keys, verdict)
    with progress(places) as shown:
        for place in shown:
            tables.check(place, contents, receipts)
    tables.sum_up(len(places))
    verdict.notes += receipts.left_over(state.terms.id)
    verdict.passed.append("the standings follow from the counted results")
    verdict.notes += report.podium(state, standings)
    return verdict


def _report_seatings(course: Course, verdict: Verdict) -> None:
    for number in sorted(course.seated_otherwise):
        verdict.skipped.append(f"how round {number} was seated: this kifu would seat it otherwise")
    if course.state.rounds and not course.seated_otherwise:
        verdict.passed.append("each round was seated as the results before it give, but for any swap listed below")


def _check_standings(state: TournamentState, found: Sequence[Standing], names: Mapping[str, str]) -> None:
    if missing := [player for player in state.entrants if player not in names]:
        raise Unsound(f"the standings leave out {quoted(missing[0])}")
    expected = files.standings_of(state, names)
    # The order comes first, or a player in the wrong place would be reported as a wrong name.
    order = [{"standings": [{"player": each.player} for each in lines]} for lines in (found, expected)]
    if difference := first_difference(*order) or first_difference({"standings": found}, {"standings": expected}):
        raise Unsound(f"the standings do not follow from the results in the log: {difference}")


def _named(place: Place) -> str:
    number, index = place
    return f"round {number}, table {index + 1}"


def _places(state: TournamentState, listed: Collection[str], verdict: Verdict) -> list[Place]:
    """The tables that have a file. Raises Unsound unless they are those that were seated."""
    unclaimed = set(listed) - {files.LOG, files.STANDINGS}
    places = []
    for round in state.rounds:
        for index in range(len(round.seating.tables)):
            place, name = (round.number, index), files.table_file(state.match_id(round.number, index))
            if name in unclaimed:
                unclaimed.remove(name)
                places.append(place)
            elif round.opened or index in round.outcomes:
                raise Unsound(f"{_named(place)} was seated, but the archive has no record of it")
        if not round.opened:
            verdict.notes.append(
                f"round {round.number} was aborted while its tables were being opened. "
                "It counts for nothing, and the log cannot show which of them exist"
            )
    if unclaimed:
        raise Unsound(f"the archive has a file {quoted(min(unclaimed))}, which is no table that was seated")
    return places


class _Tables:
    """Checks the tables one by one, and keeps only what it has to say of them."""

    def __init__(
        self,
        course: Course,
        games: Mapping[str, Game[Any]],
        names: Mapping[str, str],
        signer: str,
        keys: Collection[str] | None,
        verdict: Verdict,
    ) -> None:
        self._course = course
        self._state = course.state
        self._games = games
        self._game = games.get(course.state.terms.game)
        self._names = names
        self._signer = signer
        self._keys = keys
        self._verdict = verdict
        self._deals: dict[int, tuple[str, str]] = {}
        self._skipped: Counter[str] = Counter()
        self._first_skipped: dict[str, Place] = {}

    def check(self, place: Place, contents: Contents, receipts: Receipts) -> None:
        match_id = self._state.match_id(*place)
        try:
            record = read_record(whole(contents, files.table_file(match_id)))
            if record.id != match_id:
                raise Unsound(f"its file holds the record of another match, {quoted(record.id)}")
            self._check_alone(place, record, receipts.take(record))
            self._check_against_log(place, record)
        except Unsound as fault:
            # It keeps its type, which says whether it is proof or only a check that could not be made.
            fault.args = (f"{_named(place)}: {fault}",)
            raise

    def _check_alone(self, place: Place, record: Record, receipts: Sequence[str | Record]) -> None:
        found = verify(record, self._games, receipts, self._keys)
        if record.signature is None or read_signed(record.signature, RecordClaims).key != self._signer:
            raise Unsound("its record is not signed by the manifest's key")
        # The rest of a record's verdict is the same at every table, or is among the rulings.
        self._verdict.passed += (f"{_named(place)}: {line}" for line in found.passed if "receipt" in line)
        self._verdict.notes += (f"{_named(place)}: {line}" for line in found.notes if "receipt" in line)
        for line in found.skipped:
            self._skipped[line] += 1
            self._first_skipped.setdefault(line, place)

    def _check_against_log(self, place: Place, record: Record) -> None:
        entries = table.outline(record)
        table.check_seating(self._state, place, entries, self._game)
        deal = (record.seed, table.terms_of(entries).components)
        if self._state.terms.duplicate and self._deals.setdefault(place[0], deal) != deal:
            raise Unsound("its deal is not that of the tables before it in this duplicate round")
        table.check_seed(self._state, place, record)
        table.check_causes(self._course, place, entries)
        table.check_last_result(self._course, place, entries)
        if self._game:
            table.check_outcomes(self._course, place, record, self._game)
        for player, name in record.names.items():
            if self._names.get(player, name) != name:
                raise Unsound(f"its record and the standings give {quoted(player)} different names")
        self._verdict.notes += report.table_rulings(_named(place), entries)

    def sum_up(self, count: int) -> None:
        verdict, terms = self._verdict, self._state.terms
        if terms.commitment:
            verdict.passed.append("the tournament's seed matches its commitment, and gives every table's seed")
        if not count:
            return
        verdict.passed.append(f"the tables are those that were seated: {count:,} in all")
        if terms.duplicate:
            verdict.passed.append("the tables of each round had one deal")
        if not self._skipped:
            verdict.passed.append("every table's record is signed by the same key, and passes all its checks")
        for line, times in self._skipped.items():
            more = f" and {times - 1:,} more" if times > 1 else ""
            verdict.skipped.append(f"{_named(self._first_skipped[line])}{more}: {line}")
        if self._game is None:
            verdict.skipped.append("whether each counted result follows from its table's record: that needs the game")
            return
        verdict.passed.append("each counted result follows from its table's record")
        try:
            self._game.components(read_options(self._game, terms.options))
        except Refusal:
            verdict.notes.append("the tables were played with their host's own components")
