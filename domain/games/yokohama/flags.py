"""Flags, and the foreign agents that they bring (Y59)."""

from collections import Counter

from domain.games.yokohama.components import Components
from domain.games.yokohama.draft import Draft
from domain.games.yokohama.facts.cards import GainsAgent
from domain.games.yokohama.state import Player, State
from domain.games.yokohama.terms import Nation


def flags(data: Components, player: Player) -> Counter[Nation]:
    orders = Counter(data.orders[order].nation for order in player.fulfilled)
    return orders + Counter(data.technology(card).nation for card in player.technologies)


def agents_left(state: State, nation: Nation) -> int:
    return state.data.agents[nation] - sum(player.agents.count(nation) for player in state.players)


def check_for_agent(draft: Draft, nation: Nation) -> None:
    """The mover has just gained a flag of this nation."""
    state = draft.state
    if flags(state.data, state.mover)[nation] % state.data.limits.flags_per_agent == 0 and agents_left(state, nation):
        draft.record(GainsAgent(draft.seat, nation))
