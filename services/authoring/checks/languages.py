"""Checks that a language changes a game's texts for people, and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

from domain.canonical import encode
from domain.chance import Chance
from domain.derived_shapes import as_json
from domain.game import Game
from domain.game_catalogue import MARK, MARKED, catalogues_of, languages_of
from domain.language import ENGLISH, in_language, speaking
from domain.refusal import Refusal
from services.authoring.checks.faults import Broken, CheckFailed, blaming
from services.authoring.checks.near_misses import near_misses
from services.authoring.checks.payloads import PayloadCheck
from services.authoring.checks.positions import readings, require_same, viewers
from services.authoring.checks.steps import spelt
from services.authoring.checks.tracing import Step, TracedChance, take_step
from services.authoring.engine import Match

_TEXT_FIELDS = ("name", "label", "text", "description")
_STEPS_TRIED = 10
_MARKED_MOVES = 60


def other_languages(game: Game[Any]) -> list[str]:
    """The languages that the game has, besides English."""
    return [each for each in languages_of(game) if each != ENGLISH]


def check_catalogues(game: Game[Any]) -> None:
    """Raise CheckFailed for a broken file or a wrong placeholder."""
    if faults := [fault for each in catalogues_of(game) for fault in each.faults()]:
        raise CheckFailed("languages", " ".join(faults))


def check_caches(game: Game[Any], seats: int, seed: int, options: Mapping[str, Any] | None) -> None:
    """Raise CheckFailed if a text that was made for one reader reaches a reader of another language.

    It reads each position in the marked language and then in English, so call it before other play fills the caches.
    """
    if not catalogues_of(game):
        return
    kept, moves = None, []
    # Other checks name any fault that stops this match.
    with suppress(Exception):
        match, random, version = Match(game, seats, seed=seed, options=options), Random(seed), 0
        for _ in range(_MARKED_MOVES):
            in_language(MARKED, _all_read, match, version)
            if (kept := _marked_text(_all_read(match, version))) or match.over:
                break
            seat, version = random.choice(match.to_act), match.version
            moves.append((seat, random.choice(match.legal_moves(seat)).notation))
            match.play(*moves[-1])
    if kept:
        reason = (
            f"The text {kept!r} is kept in the language of its first reader, and shown to the next. "
            "Keep no text in the state, and cache texts only with `cached_by_language`."
        )
        raise CheckFailed("languages", reason, seed=seed, seats=seats, options=options, moves=moves)


def _all_read(match: Match[Any], after: int) -> list[Any]:
    told = [(match.log(each, after=after), match.payloads(each, after=after)) for each in viewers(match.seats)]
    return [as_json(told), msgspec.json.decode(readings(match.game, match.state, match.seats))]


def _marked_text(value: Any) -> str | None:
    if isinstance(value, dict | list):
        return next(filter(None, map(_marked_text, value.values() if isinstance(value, dict) else value)), None)
    return value.replace(MARK, "") if isinstance(value, str) and MARK in value else None


class LanguageCheck:
    """Checks a sample of the steps of one played match, in each language that the game has."""

    def __init__(self, game: Game[Any], seats: int, steps: Sequence[Step], payloads: PayloadCheck, seed: int) -> None:
        self._game = game
        self._seats = seats
        self._steps = steps
        self._payloads = payloads
        self._seed = seed

    def run(self) -> None:
        """Raise Broken at the first difference."""
        for language in other_languages(self._game):
            for number in self._sample():
                try:
                    with blaming(f"In the language {language}, the game", "languages"):
                        self._check_step(language, number)
                except Broken as broken:
                    raise Broken("languages", broken.reason, after=number) from broken.__cause__

    def _sample(self) -> list[int]:
        """A step with each topic, which includes the first and the last, and a few more."""
        by_topic = {event.topic: number for number, step in enumerate(self._steps) for event in step.events}
        more = Random(self._seed).sample(range(len(self._steps)), min(_STEPS_TRIED, len(self._steps)))
        return sorted({0, len(self._steps) - 1, *by_topic.values(), *more})

    def _check_step(self, language: str, number: int) -> None:
        game, seats, step = self._game, self._seats, self._steps[number]
        where = f"In the language {language},"
        chance = TracedChance("", script=step.drawn)
        again = in_language(language, take_step, game, step.before, step.action, chance)
        reason = f"{where} {step.action} gives other events. An event must hold a key, and no translated text"
        require_same(spelt(again.events), spelt(step.events), "languages", reason)
        reason = f"{where} {step.action} gives another state. A state must hold a key, and no translated text"
        require_same(readings(game, again.after, seats), readings(game, step.after, seats), "languages", reason)

        english = self._for_programs(number)
        with speaking(language):
            translated = self._for_programs(number)
        for what, expected in english.items():
            require_same(encode(translated[what]), encode(expected), "languages", f"{where} {what} are not the same")

    def _for_programs(self, number: int) -> dict[str, Any]:
        """All that a step shows and that must not vary. On the way, it makes every text that may."""
        game, step, everyone = self._game, self._steps[number], viewers(self._seats)
        moves = [move for seat in range(self._seats) for move in game.legal_moves(step.after, seat)]
        shown = [game.view_event(event, viewer) for event in step.events for viewer in everyone]
        result = game.result(step.after)
        for standing in result.standings if result else ():
            for line in standing.breakdown:
                game.score_line_name(line.name)
        return {
            "the notations": [move.notation for move in moves],
            "the details of the moves": _without_texts(as_json([move.details for move in moves])),
            "the events' data": as_json([each.data for each in shown]),
            "the payloads": _without_texts(as_json(list(self._payloads.of_step(number)))),
            "the keys in the views": _keys(as_json([game.view(step.after, viewer) for viewer in everyone])),
            "the score lines of `result`": result,
            "the keys of refusals": list(self._refusals(step.after)),
        }

    def _refusals(self, state: Any) -> Iterable[tuple[str, str | None]]:
        for seat in self._game.to_act(state)[:1]:
            listed = [move.notation for move in self._game.legal_moves(state, seat)]
            for text in near_misses(listed, [], Random(self._seed)):
                try:
                    self._game.decide(state, seat, text, Chance(""))
                except Refusal as refusal:
                    yield refusal.key, refusal.rule


def _without_texts(value: Any) -> Any:
    if isinstance(value, dict):
        kept = {name: each for name, each in value.items() if not (name in _TEXT_FIELDS and isinstance(each, str))}
        return {name: _without_texts(each) for name, each in kept.items()}
    return list(map(_without_texts, value)) if isinstance(value, list) else value


def _keys(value: Any) -> list[Any]:
    """The value of each field that is called `key` or `id`, at any depth."""
    if isinstance(value, dict):
        return [value[name] for name in ("key", "id") if name in value] + _keys(list(value.values()))
    return [key for each in value for key in _keys(each)] if isinstance(value, list) else []
