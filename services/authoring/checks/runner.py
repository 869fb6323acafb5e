"""Plays a game many times, and judges the evidence that no single match settles."""

from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import Any

import msgspec

from domain.game import Game
from domain.match import seating
from domain.refusal import invalid
from services.authoring.checks.courses import Courses
from services.authoring.checks.draw_leaks import DrawLeakCheck
from services.authoring.checks.faults import Broken, CheckFailed, blaming
from services.authoring.checks.labels import check_labels
from services.authoring.checks.languages import LanguageCheck, check_caches, check_catalogues, other_languages
from services.authoring.checks.move_leaks import MoveLeakCheck
from services.authoring.checks.playthrough import Plan, Playthrough

_RANDOM_MOVES = 400


class Report(msgspec.Struct, frozen=True, kw_only=True):
    """What was played by a check that passed."""

    matches: int
    moves: int
    seen_by: dict[str, tuple[str, ...]]
    """For each topic that holds an outcome of chance, who learns of it: `one seat`, `several seats` or `everyone`."""
    records: tuple[bytes, ...]
    """The record of each match."""
    languages: tuple[str, ...] = ()
    """The languages that were checked, besides English."""
    untyped: tuple[str, ...] = ()
    """The topics for which some viewer's data fits no derived type, so that its payload holds JSON."""


class _Vote:
    """Evidence about one topic or label, from every match. It convicts when most of it points one way."""

    def __init__(self) -> None:
        self.guilty = 0
        self.innocent = 0
        self.fault: CheckFailed | None = None

    def add(self, playthrough: Playthrough, broken: Broken, *, guilty: bool) -> None:
        self.guilty += guilty
        self.innocent += not guilty
        if guilty and self.fault is None:
            self.fault = playthrough.fault(broken)


def check_play(
    game: Game[Any],
    *,
    matches: int,
    seed: int,
    seats: int | None,
    options: Mapping[str, Any] | None,
    most_moves: int,
    public: Collection[str],
    secret: Collection[str],
) -> Report:
    """Play and check seeded matches. Raises CheckFailed for a fault of the game, and a Refusal for a bad argument."""
    _check_arguments(game, matches=matches, seed=seed, seats=seats, options=options, topics=[*public, *secret])
    check_catalogues(game)
    check_caches(game, seats or game.max_seats, seed, options)
    redraws: dict[str, _Vote] = {}
    leaks: dict[str, _Vote] = {}
    seen_by: dict[str, set[str]] = {}
    untyped: set[str] = set()
    records, moves = [], 0
    for plan in _plans(game, matches=matches, seed=seed, seats=seats, options=options or {}, most_moves=most_moves):
        playthrough = Playthrough(game, plan)
        courses = Courses(game, plan.seats, playthrough.random)
        draw_check = DrawLeakCheck(courses, playthrough.steps, public=public, secret=secret)
        try:
            with blaming("The game"):
                records.append(_play(playthrough, redraws))
                draw_check.run()
                MoveLeakCheck(courses, playthrough.steps, public=public).run()
                LanguageCheck(game, plan.seats, playthrough.steps, playthrough.payloads, plan.seed).run()
        except Broken as broken:
            raise playthrough.fault(broken) from broken.__cause__
        moves += len(playthrough.steps) - 1
        untyped |= playthrough.payloads.untyped
        for suspicion in draw_check.suspicions:
            leaks.setdefault(suspicion.topic, _Vote()).add(playthrough, suspicion.fault, guilty=suspicion.is_likely)
        for topic, audiences in draw_check.seen_by.items():
            seen_by.setdefault(topic, set()).update(audiences)
    for vote in redraws.values():
        if vote.fault and not vote.innocent:
            raise vote.fault
    for vote in leaks.values():
        if vote.fault and vote.guilty > vote.innocent:
            raise vote.fault
    return Report(
        matches=matches,
        moves=moves,
        seen_by={topic: tuple(sorted(seen_by[topic])) for topic in sorted(seen_by)},
        records=tuple(records),
        languages=tuple(other_languages(game)),
        untyped=tuple(sorted(untyped)),
    )


def _play(playthrough: Playthrough, redraws: dict[str, _Vote]) -> bytes:
    try:
        record = playthrough.play()
    except Broken as broken:
        # A die that always shows one face is a likely reason for a game that never ends.
        found = check_labels(playthrough.steps) if broken.check == "ending" else []
        if found and not any(redraw.was_a_peek for redraw in found):
            raise found[0].fault from None
        raise
    for redraw in check_labels(playthrough.steps):
        redraws.setdefault(redraw.decks, _Vote()).add(playthrough, redraw.fault, guilty=not redraw.was_a_peek)
    return record


def _check_arguments(
    game: Game[Any],
    *,
    matches: int,
    seed: int,
    seats: int | None,
    options: Mapping[str, Any] | None,
    topics: Collection[str],
) -> None:
    if not 1 <= game.min_seats <= game.max_seats:
        raise CheckFailed("types", f"The game takes {game.min_seats} to {game.max_seats} seats.")
    if matches < 1 or not 0 <= seed < 2**128:
        raise invalid("Play at least one match, with a seed from 0 and below 2**128.")
    if seats is not None:
        seating.check_seats(game, seats)
    seating.read_options(game, options)
    known = [kind.topic for kind in game.event_types]
    if unknown := sorted(set(topics).difference(known)):
        raise invalid(f"{game.name} has no event with the topic {unknown[0]!r}. It has {', '.join(known)}.")


def _plans(
    game: Game[Any], *, matches: int, seed: int, seats: int | None, options: Mapping[str, Any], most_moves: int
) -> Iterator[Plan]:
    """Of every four matches, two are random, one has default moves only, and in one the seats resign."""
    counts = [seats] if seats else list(range(game.max_seats, game.min_seats - 1, -1))
    for number in range(matches):
        lap, kind = divmod(number, 4)
        # Each kind of match meets each number of seats in turn. The first with resignations has the most.
        count = counts[(lap + (kind + 1) % 4) % len(counts)]
        random = Random(seed + number)
        yield Plan(
            seed=seed + number,
            seats=count,
            options=options,
            first_seat=random.randrange(count) if lap % 2 else None,
            random_moves=0 if kind == 2 else min(_RANDOM_MOVES, most_moves // 2),
            resigns_every=(2, 5, 1, 11)[lap % 4] if kind == 3 else None,
            most_moves=most_moves,
        )
