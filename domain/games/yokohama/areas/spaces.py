"""The boards of spaces: Church and Customs (Y50 to Y54)."""

from domain.games.yokohama import keys
from domain.games.yokohama.components import Space
from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.facts.pieces import Occupies
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, affordable, bundle, done, offer
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.technologies import Occasion, boosted
from domain.games.yokohama.terms import HAND, Ending, Kind, Step, counted, title


def _source(state: State) -> str | None:
    """Y51, V6: where the assistant for a space comes from."""
    if state.rulebook and state.mover.assistants:
        return HAND
    return state.turn.tile if state.here.assistants[state.turn.seat] else None


def _empty(state: State, spaces: tuple[Space, ...]) -> list[Space]:
    dummies = state.table.dummies
    return [space for space in spaces if space.id not in state.posts and not (dummies and space.dummy)]


def _blocked(state: State, spaces: tuple[Space, ...], rule: str) -> Offers:
    yield Bar("occupy", rule, f"Name an empty space of this board, such as {spaces[0].id}.")
    for space in spaces:
        if space.id in state.posts:
            yield Bar(f"occupy {space.id}", rule, f"{title(space.id)} is taken.")
        elif space.dummy and state.table.dummies:
            yield Bar(f"occupy {space.id}", "Y11", f"A dummy blocks {title(space.id)} in a 2-player game.")


def _church_offers(state: State) -> Offers:
    """A donation is offered only while a space is within reach, as it cannot be taken back (Y54)."""
    data, player, given = state.data, state.mover, state.task.chosen
    faith, empty = state.task.left, _empty(state, data.church)
    to_give = sum(item not in given and player.count(item) >= count for item, count in data.donations.items())
    if not _source(state) or not any(space.needs <= faith + to_give for space in empty):
        return
    yield Bar("done", "Y54", "You have donated, so you must take a space.") if given else done("Take no space")
    yield from _blocked(state, data.church, "Y51")
    for space in empty:
        notation = f"occupy {space.id}"
        if space.needs > faith:
            yield Bar(notation, "Y51", f"{title(space.id)} needs {space.needs} faith, and you have {faith}.")
        else:
            gain = boosted(state, space.reward, Occasion.CHURCH)
            yield offer(Kind.OCCUPY, notation, f"Take {title(space.id)}", gain=gain, space=space.id)
    yield Bar("donate", "Y50", "Donate copper, silk, tea, fish, yen or an import, one at a time.")
    for item, count in data.donations.items():
        notation = f"donate {item.removesuffix('s')}"
        if item in given:
            yield Bar(notation, "Y50", "Each donation can be made once per activation.")
        else:
            yield affordable(player, offer(Kind.DONATE, notation, "Donate for 1 faith", {item: count}), "Y50")


def donate(draft: Draft, move: YokohamaMove) -> None:
    task = draft.state.task
    draft.pay(move)
    draft.say(keys.REACHES_FAITH.format(task.left + 1))
    draft.become(Task(Step.CHURCH, task.left + 1, (*task.chosen, *bundle(move.cost))))


def _customs_offers(state: State) -> Offers:
    if not _source(state):
        return
    most = min(state.task.left, state.mover.imports)
    yield done("Sell no imports")
    yield from _blocked(state, state.data.customs, "Y52")
    for space in _empty(state, state.data.customs):
        name, needs = title(space.id), counted(space.needs, "imports")
        if state.rulebook and space.needs <= most:
            yield Bar(f"occupy {space.id}", "V7", f"{name} needs exactly this: with {needs}.")
        else:
            yield Bar(f"occupy {space.id}", "Y52", f"{name} needs a sale: with {needs}. You can sell up to {most}.")
        gain = boosted(state, space.reward, Occasion.CUSTOMS)
        for sold in range(space.needs, (min(most, space.needs) if state.rulebook else most) + 1):
            notation = f"occupy {space.id} with {counted(sold, 'imports')}"
            yield offer(Kind.OCCUPY, notation, f"Take {name}", {"imports": sold}, gain, space=space.id)


def occupy(draft: Draft, move: YokohamaMove) -> None:
    state, source = draft.state, _source(draft.state)
    assert move.space and source
    at_church = state.task.step is Step.CHURCH
    draft.record(Occupies(draft.seat, move.space, source))
    draft.become()
    draft.settle(move)
    spaces = state.data.church if at_church else state.data.customs
    if sum(space.id in draft.state.posts for space in spaces) >= state.table.assistants_to_end:  # Y86
        draft.trigger(Ending.CHURCH if at_church else Ending.CUSTOMS)


CHURCH = StepRules("Y51", _church_offers)
CUSTOMS = StepRules("Y52", _customs_offers)
