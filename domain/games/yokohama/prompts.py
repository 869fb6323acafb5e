"""What each step asks of the player."""

from domain.games.yokohama.state import State
from domain.games.yokohama.terms import Step

_PROMPTS = {
    Step.KEEP: "Keep one of your two orders.",
    Step.START: "Take any bonus actions, then your main action.",
    Step.PLACE: "Finish placing assistants, then move your President.",
    Step.RECALL: "Take back any of your assistants.",
    Step.EXCHANGE: "Buy or sell an item ({left} left).",
    Step.ORDERS: "Take an order from slots 1 to {left}.",
    Step.TECHNOLOGY: "Take a technology, with {left} off its price.",
    Step.STATION: "Put the station on a tile.",
    Step.CHURCH: "Donate, or take a Church space with your {left} faith.",
    Step.CUSTOMS: "Sell imports, {left} at most, for a Customs space.",
    Step.TOKEN: "Take or leave the five-power token.",
    Step.BUILD: "Build a shop or a trading house here.",
    Step.RECOVER: "Leave one assistant here, or take them all back.",
    Step.GOODS: "Pick a good ({left} left).",
    Step.WAREHOUSE: "Bring a piece from your warehouse ({left} left).",
    Step.LIFT: "Choose an assistant to move ({left} left).",
    Step.DROP: "Choose the tile that the assistant goes to.",
    Step.END: "Take any bonus actions, then end your turn.",
    Step.OVER: "The game is over.",
}


def prompt(state: State) -> str:
    if state.task.step is Step.PLACE and state.rulebook:  # V3, V4
        way = "move your President" if state.mover.president else "enter a tile that has one of yours"
        return f"Finish placing assistants, then {way}, or recall."
    return _PROMPTS[state.task.step].format(left=state.task.left)
