"""Why a move is not open: the step's own reason if it has one, else when such a move does belong."""

from collections.abc import Iterable, Iterator

from domain.game import LegalMove
from domain.games.yokohama.moves import Bar, same_action, spelt_out
from domain.games.yokohama.notation import key, split_payment
from domain.games.yokohama.prompts import prompt
from domain.games.yokohama.state import State
from domain.games.yokohama.steps.president import why_no_way
from domain.games.yokohama.terms import Step
from domain.language import N_, _, one_of
from domain.refusal import Refusal, illegal, quoted

_MOST_HINTS = 6
# The first words of some moves, then the rule, the refusal's key and its reason.
_BELONGS = (
    (("keep",), "Y7", "keep-not-now", N_("An order is kept once, before the first turn.")),
    (
        ("place", "enter", "move", "jump", "recall"),
        "Y12",
        "main-action-not-now",
        N_("A turn has one main action, and it cannot be taken now."),
    ),
    (("take back",), "Y24", "take-back-not-now", N_("Assistants are taken back just after a recall.")),
    (
        ("fulfil", "claim", "send", "use"),
        "Y55",
        "bonus-action-not-now",
        N_("A bonus action comes before or after the main action, never inside."),
    ),
    (("end",), "Y25", "end-turn-not-now", N_("The turn ends only when all its steps are finished.")),
    (("take token",), "Y29", "token-not-now", N_("A five-power token comes with an activation at power 5.")),
    (("build",), "Y30", "build-not-now", N_("You build from your hand, once, late in an activation at power 4 or 5.")),
    (("pick",), "Y34", "pick-not-now", N_("Goods are picked only for a reward that offers any goods.")),
    (
        ("hire", "buy shop", "buy trading-house"),
        "Y35",
        "warehouse-not-now",
        N_("A piece leaves the warehouse only with a warehouse take."),
    ),
    (
        ("lift", "drop"),
        "Y36",
        "assistant-move-not-now",
        N_("An assistant move comes with a reward: lift an assistant, then drop it."),
    ),
    (("buy", "sell"), "Y40", "exchange-not-now", N_("Items are exchanged in Chinatown, once for each point of power.")),
    (
        ("take order",),
        "Y41",
        "order-not-now",
        N_("At most two orders are taken, in the action of the Port or the Dock."),
    ),
    (
        ("take",),
        "Y45",
        "technology-not-now",
        N_("The Laboratory and the Research Center each give one technology, if you can pay for it."),
    ),
    (
        ("donate",),
        "Y50",
        "donation-not-now",
        N_("Donations are made in the action of the Church, toward a space in reach."),
    ),
    (
        ("occupy church",),
        "Y51",
        "church-not-now",
        N_("A Church space takes the Church's action, an assistant and enough faith."),
    ),
    (
        ("occupy customs",),
        "Y52",
        "customs-not-now",
        N_("A Customs space takes the Customs' action, an assistant and enough imports."),
    ),
    (("station",), "Y75", "station-not-now", N_("The station is placed once, as its card is taken.")),
    (("leave",), "Y79", "leave-not-now", N_("Only the Telephone leaves an assistant behind, at recovery.")),
)


def _out_of_step(state: State, seat: int) -> Iterator[Bar]:
    if len(state.players[seat].orders) >= state.data.limits.orders_in_hand:
        yield Bar("take order", "Y42", _("Your hand of orders is full."), key="hand-of-orders-full")
    if state.task.step is Step.PLACE:
        yield Bar("end", "Y18", _("You have placed assistants, so your President must act."), key="president-must-move")
    yield from (Bar(verb, rule, _(reason), key=cause) for verbs, rule, cause, reason in _BELONGS for verb in verbs)


def _best(bars: Iterable[LegalMove | Bar], typed: str) -> Bar | None:
    matching = (bar for bar in bars if isinstance(bar, Bar) and typed.startswith(key(bar.words)))
    return max(matching, key=lambda bar: len(key(bar.words)), default=None)


def _wrong_payment(text: str, offers: list[LegalMove | Bar], payable: list[LegalMove]) -> Refusal:
    action = split_payment(text)[0]
    own = (bar for bar in offers if isinstance(bar, Bar) and key(bar.words) == action)
    bar = next(own, Bar(text, "Y14", _("That is not what it costs."), key="wrong-payment"))
    return illegal(bar.rule, _with_choices(bar.reason, map(spelt_out, payable)), key="wrong-payment")


def _with_choices(reason: str, notations: Iterable[str]) -> str:
    # Translators: the moves are English notation that the player types.
    return _("{reason} You can: {moves}.").format(reason=reason, moves=one_of(notations))


def _with_prompt(reason: str, state: State, notation: str) -> str:
    # Translators: the move is English notation that the player types.
    return _("{reason} Now: {prompt} One legal move is: {move}.").format(
        reason=reason, prompt=prompt(state), move=notation
    )


def refusal(state: State, seat: int, text: str, offers: list[LegalMove | Bar], rule: str) -> Refusal:
    if payable := same_action(text, offers):
        return _wrong_payment(text, offers, payable)
    typed = key(text)
    ways = why_no_way(state) if state.task.step in (Step.START, Step.PLACE) else ()
    open_moves = [move.notation for move in offers if isinstance(move, LegalMove)]
    if bar := _best([*offers, *ways], typed):
        choices = [move for move in open_moves if move.partition(" ")[0] == bar.words]
        reason = _with_choices(bar.reason, choices) if 0 < len(choices) <= _MOST_HINTS else bar.reason
        return illegal(bar.rule, reason, key=bar.key)
    # An open move with words added or missing is not out of step.
    if near := [move for move in open_moves if typed and (typed.startswith(key(move)) or key(move).startswith(typed))]:
        reason = _("{text} is not how a move is written.").format(text=quoted(text))
        return illegal(rule, _with_choices(reason, near[:_MOST_HINTS]), key="misspelt-move")
    if bar := _best(_out_of_step(state, seat), typed):
        return illegal(bar.rule, _with_prompt(bar.reason, state, open_moves[-1]), key=bar.key)
    reason = _("{text} is not a move of this step.").format(text=quoted(text))
    return illegal(rule, _with_prompt(reason, state, open_moves[-1]), key="unknown-move")
