"""The boards of spaces: Church and Customs (Y50 to Y54)."""

from domain.games.yokohama import keys
from domain.games.yokohama.components import Space
from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.facts.pieces import Occupies
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, affordable, bundle, done, offer
from domain.games.yokohama.names import space_name
from domain.games.yokohama.notation import with_imports
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.technologies import Occasion, boosted
from domain.games.yokohama.terms import HAND, Ending, Kind, Step
from domain.language import _, cached_by_language


def _source(state: State) -> str | None:
    """Y51, V6: where the assistant for a space comes from."""
    if state.rulebook and state.mover.assistants:
        return HAND
    return state.turn.tile if state.here.assistants[state.turn.seat] else None


def _empty(state: State, spaces: tuple[Space, ...]) -> list[Space]:
    dummies = state.table.dummies
    return [space for space in spaces if space.id not in state.posts and not (dummies and space.dummy)]


def _blocked(state: State, spaces: tuple[Space, ...], rule: str) -> Offers:
    reason = _("Name an empty space of this board, such as {notation}.").format(notation=spaces[0].id)
    yield Bar("occupy", rule, reason, key="unknown-space")
    for space in spaces:
        if space.id in state.posts:
            reason = _("{space} is taken.").format(space=space_name(space.id))
            yield Bar(f"occupy {space.id}", rule, reason, key="space-taken")
        elif space.dummy and state.table.dummies:
            reason = _("A dummy blocks {space} in a 2-player game.").format(space=space_name(space.id))
            yield Bar(f"occupy {space.id}", "Y11", reason, key="space-blocked")


@cached_by_language(maxsize=128)
def _taking(space: str) -> str:
    return _("Take {space}").format(space=space_name(space))


@cached_by_language(maxsize=512)
def _too_little_faith(space: str, needs: int, faith: int) -> str:
    return _("{space} needs {needs} faith, and you have {faith}.").format(
        space=space_name(space), needs=needs, faith=faith
    )


def _church_offers(state: State) -> Offers:
    """A donation is offered only while a space is within reach, as it cannot be taken back (Y54)."""
    data, player, given = state.data, state.mover, state.task.chosen
    faith, empty = state.task.left, _empty(state, data.church)
    to_give = sum(item not in given and player.count(item) >= count for item, count in data.donations.items())
    if not _source(state) or not any(space.needs <= faith + to_give for space in empty):
        return
    yield (
        Bar("done", "Y54", _("You have donated, so you must take a space."), key="space-is-due")
        if given
        else done(_("Take no space"))
    )
    yield from _blocked(state, data.church, "Y51")
    for space in empty:
        notation = f"occupy {space.id}"
        if space.needs > faith:
            yield Bar(notation, "Y51", _too_little_faith(space.id, space.needs, faith), key="too-little-faith")
        else:
            gain = boosted(state, space.reward, Occasion.CHURCH)
            yield offer(Kind.OCCUPY, notation, _taking(space.id), gain=gain, space=space.id)
    yield Bar(
        "donate", "Y50", _("Donate copper, silk, tea, fish, yen or an import, one at a time."), key="unknown-donation"
    )
    for item, count in data.donations.items():
        notation = f"donate {item.removesuffix('s')}"
        if item in given:
            yield Bar(notation, "Y50", _("Each donation can be made once per activation."), key="already-donated")
        else:
            yield affordable(player, offer(Kind.DONATE, notation, _("Donate for 1 faith"), {item: count}), "Y50")


def donate(draft: Draft, move: YokohamaMove) -> None:
    task = draft.state.task
    draft.pay(move)
    draft.say(keys.REACHES_FAITH.format(task.left + 1))
    draft.become(Task(Step.CHURCH, task.left + 1, (*task.chosen, *bundle(move.cost))))


@cached_by_language(maxsize=128)
def _exact_sale(space: str, needs: int) -> str:
    # Translators: the notation is English that the player types, such as "with 2 imports".
    return _("{space} needs exactly this: {notation}.").format(space=space_name(space), notation=with_imports(needs))


@cached_by_language(maxsize=512)
def _least_sale(space: str, needs: int, most: int) -> str:
    # Translators: the notation is English that the player types, such as "with 2 imports".
    text = _("{space} needs a sale: {notation}. You can sell up to {most}.")
    return text.format(space=space_name(space), notation=with_imports(needs), most=most)


def _customs_offers(state: State) -> Offers:
    if not _source(state):
        return
    most = min(state.task.left, state.mover.imports)
    yield done(_("Sell no imports"))
    yield from _blocked(state, state.data.customs, "Y52")
    for space in _empty(state, state.data.customs):
        if state.rulebook and space.needs <= most:
            yield Bar(f"occupy {space.id}", "V7", _exact_sale(space.id, space.needs), key="sale-not-exact")
        else:
            yield Bar(f"occupy {space.id}", "Y52", _least_sale(space.id, space.needs, most), key="sale-out-of-range")
        gain = boosted(state, space.reward, Occasion.CUSTOMS)
        for sold in range(space.needs, (min(most, space.needs) if state.rulebook else most) + 1):
            notation = f"occupy {space.id} {with_imports(sold)}"
            yield offer(Kind.OCCUPY, notation, _taking(space.id), {"imports": sold}, gain, space=space.id)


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
