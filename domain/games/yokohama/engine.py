"""Runs the agenda: lists the current step's moves, plays one, and closes every step that needs no decision."""

from collections.abc import Callable, Iterable, Sequence

from domain.chance import Chance
from domain.game import Event, LegalMove
from domain.games.yokohama import events, keys, opening
from domain.games.yokohama.areas import cards, chinatown, spaces
from domain.games.yokohama.draft import Draft, StepRules
from domain.games.yokohama.facts.base import Resigns
from domain.games.yokohama.moves import Bar, YokohamaMove, details, same_action, spelt_out
from domain.games.yokohama.notation import key, split_payment, with_numbers
from domain.games.yokohama.refusals import refusal
from domain.games.yokohama.scoring import final_result, turn_order
from domain.games.yokohama.state import State
from domain.games.yokohama.steps import activation, bonus, placement, president, rewards, turns
from domain.games.yokohama.terms import Ending, Kind, Step
from domain.language import _
from domain.refusal import Code, Refusal, wrong_status

_STEPS: dict[Step, StepRules] = {
    Step.KEEP: StepRules("Y7"),
    Step.START: bonus.START,
    Step.PLACE: president.PLACE,
    Step.RECALL: president.RECALL,
    Step.PRODUCE: activation.PRODUCE,
    Step.EXCHANGE: chinatown.EXCHANGE,
    Step.ORDERS: cards.ORDERS,
    Step.TECHNOLOGY: cards.TECHNOLOGY,
    Step.STATION: cards.STATION,
    Step.CHURCH: spaces.CHURCH,
    Step.CUSTOMS: spaces.CUSTOMS,
    Step.REFILL: cards.REFILL,
    Step.INCOME: activation.INCOME,
    Step.TOKEN: activation.TOKEN,
    Step.BUILD: activation.BUILD,
    Step.RECOVER: activation.RECOVER,
    Step.GOODS: rewards.GOODS_CHOICE,
    Step.WAREHOUSE: rewards.WAREHOUSE,
    Step.LIFT: rewards.LIFT,
    Step.DROP: rewards.DROP,
    Step.END: bonus.END,
}
_ALWAYS_WAIT = frozenset({Step.START, Step.PLACE, Step.END, Step.OVER})


def _close(draft: Draft) -> None:
    close = _STEPS[draft.state.task.step].close
    draft.become()
    if close:
        close(draft)


def _decline(draft: Draft, move: YokohamaMove) -> None:
    draft.say(keys.DECLINES[draft.state.task.step])
    _close(draft)


_PLAYS: dict[Kind, tuple[Callable[[Draft, YokohamaMove], None], type[events.Played]]] = {
    Kind.PLACE: (placement.place, events.AssistantPlaced),
    Kind.ENTER: (president.arrive, events.PresidentMoved),
    Kind.MOVE: (president.arrive, events.PresidentMoved),
    Kind.JUMP: (president.arrive, events.PresidentMoved),
    Kind.RECALL: (president.recall, events.PresidentRecalled),
    Kind.TAKE_BACK: (president.take_back, events.AssistantsTakenBack),
    Kind.EXCHANGE: (chinatown.exchange, events.ItemExchanged),
    Kind.TAKE_ORDER: (cards.take_order, events.OrderTaken),
    Kind.TAKE_TECHNOLOGY: (cards.take_technology, events.TechnologyTaken),
    Kind.STATION: (cards.place_station, events.StationPlaced),
    Kind.DONATE: (spaces.donate, events.DonationMade),
    Kind.OCCUPY: (spaces.occupy, events.SpaceOccupied),
    Kind.TAKE_TOKEN: (activation.take_token, events.TokenTaken),
    Kind.BUILD: (activation.build, events.BuildingBuilt),
    Kind.LEAVE: (activation.leave, events.AssistantLeft),
    Kind.PICK: (rewards.pick, events.GoodPicked),
    Kind.FETCH: (rewards.fetch, events.PieceFetched),
    Kind.LIFT: (rewards.lift, events.AssistantLifted),
    Kind.DROP: (rewards.drop, events.AssistantDropped),
    Kind.FULFIL: (bonus.fulfil, events.OrderFulfilled),
    Kind.CLAIM: (bonus.claim, events.AchievementClaimed),
    Kind.SEND_AGENT: (bonus.send_agent, events.AgentSent),
    Kind.USE: (bonus.use, events.TechnologyUsed),
    Kind.DONE: (_decline, events.StepClosed),
    Kind.END_TURN: (turns.end, events.TurnEnded),
}


def to_act(state: State) -> tuple[int, ...]:
    step = state.turn.agenda[0].step
    if step is Step.KEEP:
        return tuple(seat for seat, player in enumerate(state.players) if player.dealt)
    return () if step is Step.OVER else (state.turn.seat,)


def _offers(state: State, seat: int) -> Iterable[LegalMove | Bar]:
    step = state.task.step
    return opening.keep_offers(state, seat) if step is Step.KEEP else _STEPS[step].offers(state)


def legal_moves(state: State, seat: int) -> list[LegalMove]:
    if seat not in to_act(state):
        return []
    return [move for move in _offers(state, seat) if isinstance(move, LegalMove)]


def find(state: State, seat: int, text: str) -> LegalMove:
    """The listed move that the text stands for."""
    if state.task.step is Step.OVER:
        raise wrong_status(_("The game is over."), key="game-over")
    if seat not in to_act(state):
        raise Refusal(Code.NOT_YOUR_TURN, _("You have nothing to decide now."), "Y12", key="not-your-turn")
    typed, offers = key(text), []
    for move in _offers(state, seat):
        if isinstance(move, LegalMove) and key(move.notation) == typed:
            return move
        offers.append(move)
    full = with_numbers(text, _named_now(state))
    payment = split_payment(full)[1]
    for move in same_action(full, offers):
        if key(move.notation) == key(full) or payment == (split_payment(spelt_out(move))[1] or []):
            return move
    raise refusal(state, seat, full, offers, _STEPS[state.task.step].rule)


def _named_now(state: State) -> Iterable[str]:
    """The ids that a move may give without their number."""
    return filter(None, state.boards[state.turn.tile]) if state.task.step is Step.TECHNOLOGY else state.tiles


def _needs_decision(state: State) -> bool:
    """Outside the bonus windows, every offer follows from public facts, so a skipped step tells nothing."""
    step = state.task.step
    return step in _ALWAYS_WAIT or any(
        isinstance(move, LegalMove) and details(move).kind is not Kind.DONE for move in _STEPS[step].offers(state)
    )


def decide(state: State, seat: int, text: str, chance: Chance) -> Sequence[Event]:
    move = details(find(state, seat, text))
    if move.kind is Kind.KEEP:
        kept = opening.keep(state, seat, move)
        return [kept, *_first_turn(kept.apply(state), chance)]
    play, event_type = _PLAYS[move.kind]
    draft = Draft(state)
    play(draft, move)
    while not _needs_decision(draft.state):
        _close(draft)
    return _events(draft, event_type, seat, chance)


def _first_turn(state: State, chance: Chance) -> list[Event]:
    """It begins once nobody is left to keep an order."""
    if state.task.step is not Step.KEEP or to_act(state):
        return []
    draft = Draft(state)
    turns.begin(draft, turn_order(state)[0], 1)
    return _events(draft, events.FirstTurnBegan, draft.seat, chance)


def resign(state: State, seat: int, chance: Chance) -> Sequence[Event]:
    if state.task.step is Step.OVER or seat in state.resigned:
        raise wrong_status(_("That seat is no longer playing."), key="seat-not-playing")
    draft = Draft(state)
    draft.record(Resigns(seat))
    if len(turn_order(draft.state)) == 1:
        turns.finish_game(draft)
    elif state.task.step is not Step.KEEP and state.turn.seat == seat:
        if any(task.step is Step.REFILL for task in state.turn.agenda):
            cards.refill(draft)
        turns.pass_on(draft)
    return [*_events(draft, events.Resigned, seat, chance), *_first_turn(draft.state, chance)]


def _events(draft: Draft, event_type: type[events.Played], seat: int, chance: Chance) -> list[Event]:
    state = draft.state
    outcome: list[Event] = [event_type(seat, tuple(draft.facts), state.turn)]
    if draft.refill:
        board, of_orders, count = draft.refill
        if of_orders:
            outcome.append(events.BoardRefilled(board, orders=chance.deal("orders", state.orders.unseen, count)))
        else:
            drawn = chance.deal("technologies", state.technologies.unseen, count)
            outcome.append(events.BoardRefilled(board, technologies=drawn))
    if state.task.step is Step.OVER:
        ending = Ending.RESIGNATION if len(turn_order(state)) == 1 else state.ending or Ending.MAX_ROUNDS
        outcome.append(events.GameScored(ending, final_result(state)))
    return outcome
