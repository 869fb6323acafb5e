"""Why a move is not open: the step's own reason if it has one, else when such a move does belong."""

from collections.abc import Iterable, Iterator

from domain.game import LegalMove
from domain.games.yokohama.moves import Bar, same_action, spelt_out
from domain.games.yokohama.notation import key, split_payment
from domain.games.yokohama.prompts import prompt
from domain.games.yokohama.state import State
from domain.games.yokohama.steps.president import why_no_way
from domain.games.yokohama.terms import Step, listed
from domain.refusal import Refusal, illegal, quoted

_MOST_HINTS = 6
_BELONGS = (
    (("keep",), "Y7", "An order is kept once, before the first turn."),
    (("place", "enter", "move", "jump", "recall"), "Y12", "A turn has one main action, and it cannot be taken now."),
    (("take back",), "Y24", "Assistants are taken back just after a recall."),
    (("fulfil", "claim", "send", "use"), "Y55", "A bonus action comes before or after the main action, never inside."),
    (("end",), "Y25", "The turn ends only when all its steps are finished."),
    (("take token",), "Y29", "A five-power token comes with an activation at power 5."),
    (("build",), "Y30", "You build from your hand, once, late in an activation at power 4 or 5."),
    (("pick",), "Y34", "Goods are picked only for a reward that offers any goods."),
    (("hire", "buy shop", "buy trading-house"), "Y35", "A piece leaves the warehouse only with a warehouse take."),
    (("lift", "drop"), "Y36", "An assistant move comes with a reward: lift an assistant, then drop it."),
    (("buy", "sell"), "Y40", "Items are exchanged in Chinatown, once for each point of power."),
    (("take order",), "Y41", "At most two orders are taken, in the action of the Port or the Dock."),
    (("take",), "Y45", "The Laboratory and the Research Center each give one technology, if you can pay for it."),
    (("donate",), "Y50", "Donations are made in the action of the Church, toward a space in reach."),
    (("occupy church",), "Y51", "A Church space takes the Church's action, an assistant and enough faith."),
    (("occupy customs",), "Y52", "A Customs space takes the Customs' action, an assistant and enough imports."),
    (("station",), "Y75", "The station is placed once, as its card is taken."),
    (("leave",), "Y79", "Only the Telephone leaves an assistant behind, at recovery."),
)


def _out_of_step(state: State, seat: int) -> Iterator[Bar]:
    if len(state.players[seat].orders) >= state.data.limits.orders_in_hand:
        yield Bar("take order", "Y42", "Your hand of orders is full.")
    if state.task.step is Step.PLACE:
        yield Bar("end", "Y18", "You have placed assistants, so your President must act.")
    yield from (Bar(verb, rule, reason) for verbs, rule, reason in _BELONGS for verb in verbs)


def _best(bars: Iterable[LegalMove | Bar], typed: str) -> Bar | None:
    matching = (bar for bar in bars if isinstance(bar, Bar) and typed.startswith(key(bar.words)))
    return max(matching, key=lambda bar: len(key(bar.words)), default=None)


def _wrong_payment(text: str, offers: list[LegalMove | Bar], payable: list[LegalMove]) -> Refusal:
    action = split_payment(text)[0]
    own = (bar for bar in offers if isinstance(bar, Bar) and key(bar.words) == action)
    bar = next(own, Bar(text, "Y14", "That is not what it costs."))
    return illegal(bar.rule, f"{bar.reason} You can: {listed(map(spelt_out, payable), 'or')}.")


def refusal(state: State, seat: int, text: str, offers: list[LegalMove | Bar], rule: str) -> Refusal:
    if payable := same_action(text, offers):
        return _wrong_payment(text, offers, payable)
    typed = key(text)
    ways = why_no_way(state) if state.task.step in (Step.START, Step.PLACE) else ()
    open_moves = [move.notation for move in offers if isinstance(move, LegalMove)]
    if bar := _best([*offers, *ways], typed):
        choices = [move for move in open_moves if move.partition(" ")[0] == bar.words]
        hint = f" You can: {listed(choices, 'or')}." if 0 < len(choices) <= _MOST_HINTS else ""
        return illegal(bar.rule, bar.reason + hint)
    # An open move with words added or missing is not out of step.
    if near := [move for move in open_moves if typed and (typed.startswith(key(move)) or key(move).startswith(typed))]:
        return illegal(
            rule, f"{quoted(text)} is not how a move is written. You can: {listed(near[:_MOST_HINTS], 'or')}."
        )
    now = f"Now: {prompt(state)} One legal move is: {open_moves[-1]}."
    if bar := _best(_out_of_step(state, seat), typed):
        return illegal(bar.rule, f"{bar.reason} {now}")
    return illegal(rule, f"{quoted(text)} is not a move of this step. {now}")
