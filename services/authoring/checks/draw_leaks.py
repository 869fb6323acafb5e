"""Finds leaks of hidden draws.

It changes one outcome of a played match, plays the same moves on, and compares what each viewer is given in the two
courses. Whoever is given something different has learnt of the outcome. No game says which draws are secret, so the
evidence is the game's own conduct: it hides an outcome from a viewer in one place, and shows it in another.
docs/python-api.md lists what this can and cannot catch.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from domain.canonical import encode
from domain.game import ALL_SEEING, SPECTATOR, Viewer
from services.authoring.checks import sight
from services.authoring.checks.courses import Courses, leak
from services.authoring.checks.faults import Broken
from services.authoring.checks.positions import name_of
from services.authoring.checks.sight import Difference
from services.authoring.checks.tracing import Source, Step

# For each match: how many outcomes are changed, how many hidden outcomes are followed, and how far.
_OUTCOMES = 120
_FOLLOWED = 10
_STEPS_FOLLOWED = 40


class Change(NamedTuple):
    """Another outcome for one draw, throw or token of a step."""

    number: int
    """The step's place in its match. The setup is 0."""
    label: str
    real: str
    other: str
    script: dict[str, list[str]]
    is_swap: bool
    """The whole deck was dealt, so two cards have changed places."""

    def __str__(self) -> str:
        return f"{self.label!r} gave {self.real!r} and not {self.other!r}"


class Suspicion(NamedTuple):
    """An event told a viewer of an outcome that changed only other viewers' views."""

    topic: str
    is_likely: bool
    """Those views hold the outcome itself. Otherwise they hold a private effect of an outcome that is public."""
    fault: Broken


class DrawLeakCheck:
    """Checks one played match."""

    def __init__(
        self, courses: Courses, steps: Sequence[Step], *, public: Collection[str], secret: Collection[str]
    ) -> None:
        self._courses = courses
        self._game = courses.game
        self._steps = steps
        self._public = public
        self._secret = secret
        self.suspicions: list[Suspicion] = []
        """To be judged together with those of other matches."""
        self.seen_by: dict[str, set[str]] = {}
        """For each topic whose events hold an outcome, who learnt of it at once."""

    def run(self) -> None:
        """Raise Broken for a sure leak."""
        outcomes = [
            (number, label, index)
            for number, step in enumerate(self._steps)
            for label, drawn in step.drawn.items()
            for index in range(len(drawn))
        ]
        followed = 0
        for number, label, index in self._courses.sample(outcomes, _OUTCOMES):
            change = self._change(number, label, index)
            if change and self._try_outcome(change, _STEPS_FOLLOWED if followed < _FOLLOWED else 1):
                followed += 1

    def _change(self, number: int, label: str, index: int) -> Change | None:
        step = self._steps[number]
        script = {each: list(drawn) for each, drawn in step.drawn.items()}
        outcomes = script[label]
        real = outcomes[index]
        use = next(use for use in step.uses if use.label == label and real in use.outcomes)
        spare = use.possible - set(outcomes) if use.source is Source.DECK else use.possible - {real}
        choices = sorted(spare or use.possible - {real})
        if not choices:
            return None
        other = self._courses.random.choice(choices)
        if not spare:
            outcomes[outcomes.index(other)] = real
        outcomes[index] = other
        return Change(number=number, label=label, real=real, other=other, script=script, is_swap=not spare)

    def _twin_steps(self, change: Change, most: int) -> Iterator[tuple[int, Step, Step]]:
        """Each step from the change on, with its twin in the other course, for as long as the two keep together."""
        state = self._steps[change.number].before
        for number, real in enumerate(self._steps[change.number : change.number + most], change.number):
            other = self._courses.replay(
                real, state, real.action, change.script if number == change.number else real.drawn
            )
            if other is None:
                return
            yield number, real, other
            state = other.after

    def _try_outcome(self, change: Change, most_steps: int) -> bool:
        """Follow the viewers who have not learnt of the outcome. Returns whether there were any after its step."""
        unaware, was_hidden = self._courses.viewers, False
        for number, real, other in self._twin_steps(change, most_steps):
            topics = {ours.topic for ours, _ in _changed_events(real, other)}
            # A swap between two kinds of event changes two things at once, and one of them may be public.
            if change.is_swap and number == change.number and len(topics) > 1:
                break
            told = self._courses.differences_in_events(unaware, real, other)
            shown = self._courses.differences_in_views(unaware, real, other)
            if topics.isdisjoint(self._public):
                if len(unaware) == len(self._courses.viewers):
                    self._judge_first_sight(change, number, real, other, told, shown)
                else:
                    self._judge_later_sight(change, number, real, told, shown)
            unaware = [viewer for viewer in unaware if viewer not in told and viewer not in shown]
            if number == change.number:
                self._note_audience(topics, unaware, change)
            if not unaware:
                break
            was_hidden = True
            self._courses.check_moves(unaware, real.after, other.after, str(change), number)
        return was_hidden

    def _judge_first_sight(
        self,
        change: Change,
        number: int,
        real: Step,
        other: Step,
        told: dict[Viewer, Difference],
        shown: dict[Viewer, Difference],
    ) -> None:
        """Judge a step before which nobody knew of the outcome. `told` is by events, and `shown` by views."""
        aware = shown | told
        if not aware:
            return
        changed = _changed_events(real, other)
        if number and not real.reveals:
            viewer, difference = next(iter(aware.items()))
            raise leak(viewer, change, difference, number, f"No event of {real.action} is marked `reveals`.")
        declared = sorted({ours.topic for ours, _ in changed}.intersection(self._secret))
        if declared and (SPECTATOR in aware or len(aware) > 1 + change.is_swap):
            viewer, difference = list(aware.items())[-1]
            raise leak(viewer, change, difference, number, f"{declared[0]} is to be seen by one seat at most.")
        if SPECTATOR in aware and (left_out := [each for each in self._courses.viewers if each not in aware]):
            why = f"It is hidden from {name_of(left_out[0])}, who could look as a spectator."
            raise leak(SPECTATOR, change, aware[SPECTATOR], number, why)
        # An event that tells nobody anything leaves it to the views to show its outcome.
        all_speak = all(
            any(
                encode(self._game.view_event(ours, each)) != encode(self._game.view_event(theirs, each))
                for each in told
            )
            for ours, theirs in changed
        )
        if told and all_speak and (untold := [each for each in shown if each not in told]):
            viewer, topic = untold[0], next(iter(told.values())).topic
            raise leak(viewer, change, shown[viewer], number, f"{topic} hides that from {name_of(viewer)}.")
        if unshown := [each for each in told if each not in shown]:
            if not shown and number == change.number:
                shown = self._courses.differences_in_views([ALL_SEEING], real, other)
            self._suspect(change, number, unshown[0], told, shown, changed)

    def _suspect(
        self,
        change: Change,
        number: int,
        viewer: Viewer,
        told: dict[Viewer, Difference],
        shown: dict[Viewer, Difference],
        changed: Sequence[tuple[Any, Any]],
    ) -> None:
        """Note that an event tells the viewer what only others' views show, unless the event is private to it."""
        topic = told[viewer].topic
        others = [each for each in shown if each != ALL_SEEING or SPECTATOR in told]
        if not others or topic is None:
            return
        ours, theirs = next(pair for pair in changed if pair[0].topic == topic)
        in_event = sight.changed_words([change.real, ours], [change.other, theirs])
        in_view = sight.changed_words(shown[others[0]].real, shown[others[0]].other)
        if not any(in_view):  # Only an order changed, which is evidence of nothing.
            return
        is_likely = all(words & more or not words for words, more in zip(in_event, in_view, strict=True))
        why = (
            f"The view shows that to {name_of(others[0])}, and hides it from {name_of(viewer)}. "
            f"If the rules do show it, declare {topic} as public."
        )
        self.suspicions.append(Suspicion(topic, is_likely, leak(viewer, change, told[viewer], number, why)))

    def _judge_later_sight(
        self, change: Change, number: int, real: Step, told: dict[Viewer, Difference], shown: dict[Viewer, Difference]
    ) -> None:
        """A secret comes out honestly by an event that reveals, or when the events and the view both show it."""
        for viewer, difference in (told | shown).items():
            if not real.reveals and (viewer in told) != (viewer in shown):
                why = f"That was hidden until {real.action}, and none of its events is marked `reveals`."
                raise leak(viewer, change, difference, number, why)

    def _note_audience(self, topics: Collection[str], unaware: Sequence[Viewer], change: Change) -> None:
        aware = len(self._courses.viewers) - len(unaware)
        if not unaware:
            audience = "everyone"
        elif aware:
            audience = "one seat" if aware <= 1 + change.is_swap else "several seats"
        else:
            return
        for topic in topics:
            self.seen_by.setdefault(topic, set()).add(audience)


def _changed_events(real: Step, other: Step) -> list[tuple[Any, Any]]:
    pairs = zip(real.events, other.events, strict=True)
    return [(ours, theirs) for ours, theirs in pairs if ours.topic != theirs.topic or encode(ours) != encode(theirs)]
