"""What each step asks of the player."""

from domain.games.yokohama.state import State
from domain.games.yokohama.terms import Step
from domain.language import N_, _

_PROMPTS = {
    Step.KEEP: N_("Keep one of your two orders."),
    Step.PLACE: N_("Finish placing assistants, then move your President."),
    Step.RECALL: N_("Take back any of your assistants."),
    Step.EXCHANGE: N_("Buy or sell an item ({left} left)."),
    Step.ORDERS: N_("Take an order from slots 1 to {left}."),
    Step.TECHNOLOGY: N_("Take a technology, with {left} off its price."),
    Step.STATION: N_("Put the station on a tile."),
    Step.CHURCH: N_("Donate, or take a Church space with your {left} faith."),
    Step.CUSTOMS: N_("Sell imports, {left} at most, for a Customs space."),
    Step.TOKEN: N_("Take or leave the five-power token."),
    Step.BUILD: N_("Build a shop or a trading house here."),
    Step.RECOVER: N_("Leave one assistant here, or take them all back."),
    Step.GOODS: N_("Pick a good ({left} left)."),
    Step.WAREHOUSE: N_("Bring a piece from your warehouse ({left} left)."),
    Step.LIFT: N_("Choose an assistant to move ({left} left)."),
    Step.DROP: N_("Choose the tile that the assistant goes to."),
    Step.END: N_("Take any bonus actions, then end your turn."),
    Step.OVER: N_("The game is over."),
}


def _main_action(state: State) -> str:
    """Y13, V1. A prompt is public, so it cannot say whether an order can be fulfilled first."""
    if state.mover.president:
        return _("Place assistants and move your President, or recall.")
    if state.rulebook:
        return _("Place assistants, then enter a tile that has one of yours.")
    return _("Choose a tile for your President to enter.")


def prompt(state: State) -> str:
    task = state.task
    if task.step is Step.START:
        return _main_action(state)
    if task.step is Step.ORDERS and task.chosen:  # Y41
        return _("You may buy a second order from slots 1 to {left}.").format(left=task.left)
    if task.step is Step.TECHNOLOGY and len(state.mover.technologies) >= state.data.limits.technologies_without_fee:
        text = _("Take a technology: {left} off its price, and a fee of 1 as you own {count}.")
        return text.format(left=task.left, count=len(state.mover.technologies))
    if task.step is Step.PLACE and state.rulebook:  # V3, V4
        if state.mover.president:
            return _("Finish placing, then move your President or recall.")
        return _("Finish placing, then enter where you have an assistant, or recall.")
    return _(_PROMPTS[task.step]).format(left=task.left)
