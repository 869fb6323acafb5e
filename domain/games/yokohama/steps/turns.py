"""From one turn to the next, and to the end (Y12, Y77, Y87)."""

from domain.games.yokohama import keys, technologies
from domain.games.yokohama.draft import Draft
from domain.games.yokohama.moves import YokohamaMove
from domain.games.yokohama.scoring import turn_order
from domain.games.yokohama.state import Task
from domain.games.yokohama.terms import Step


def begin(draft: Draft, seat: int, number: int) -> None:
    draft.set_turn(seat=seat, round=number, agenda=(Task(Step.START),), tile="", power=0, used=())
    draft.say(keys.BEGINS_TURN.format(number))
    draft.gain({"yen": technologies.turn_start_yen(draft.state)})


def finish_game(draft: Draft) -> None:
    draft.set_turn(agenda=(Task(Step.OVER),), tile="", power=0, used=())


def pass_on(draft: Draft) -> None:
    state, seats = draft.state, len(draft.state.players)
    order, first, number = turn_order(state), state.first or 0, state.turn.round
    if later := [seat for seat in order if (seat - first) % seats > (draft.seat - first) % seats]:
        begin(draft, later[0], number)
    elif number < (state.last_round or state.max_rounds):
        begin(draft, order[0], number + 1)
    else:
        finish_game(draft)


def end(draft: Draft, move: YokohamaMove) -> None:
    draft.say(keys.ENDS_TURN)
    pass_on(draft)
