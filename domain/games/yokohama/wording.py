"""What people read for each stored key of `keys`, and for each ending. Any of it may be reworded."""

from domain.games.yokohama import keys
from domain.games.yokohama.names import technology_name
from domain.games.yokohama.terms import Ending, Step
from domain.games.yokohama.tile_names import tile_name
from domain.language import N_, _, pgettext

_PHRASES = {
    keys.ENDS_TURN: N_("ends the turn"),
    keys.LEAVES_ASSISTANT: N_("leaves an assistant behind"),
    keys.LIFTS_FROM_HAND: N_("chooses an assistant from the hand"),
    keys.DECLINES[Step.RECALL]: N_("leaves assistants in the city"),
    keys.DECLINES[Step.EXCHANGE]: N_("leaves exchanges unused"),
    keys.DECLINES[Step.ORDERS]: N_("declines an order"),
    keys.DECLINES[Step.TECHNOLOGY]: N_("declines a technology"),
    keys.DECLINES[Step.CHURCH]: N_("declines a Church space"),
    keys.DECLINES[Step.CUSTOMS]: N_("declines a Customs space"),
    keys.DECLINES[Step.TOKEN]: N_("leaves the five-power token"),
    keys.DECLINES[Step.BUILD]: N_("builds nothing"),
    keys.DECLINES[Step.RECOVER]: N_("leaves no assistant behind"),
    keys.DECLINES[Step.WAREHOUSE]: N_("leaves warehouse takes unused"),
    keys.DECLINES[Step.LIFT]: N_("leaves assistant moves unused"),
}

_ENDINGS = {
    Ending.SHOPS: N_("every shop of one player is built"),
    Ending.TRADING_HOUSES: N_("every trading house of one player is built"),
    Ending.ORDERS: N_("the orders have run out"),
    Ending.CHURCH: N_("the Church board has filled up"),
    Ending.CUSTOMS: N_("the Customs board has filled up"),
    Ending.MAX_ROUNDS: N_("the round limit is reached"),
    Ending.RESIGNATION: N_("one player is left"),
}


def score_line(key: str) -> str:
    return {
        keys.PLAY: pgettext("score line", "Play"),
        keys.CHURCH: pgettext("score line", "Church"),
        keys.CUSTOMS: pgettext("score line", "Customs"),
        keys.TECHNOLOGY: pgettext("score line", "Technology"),
        keys.FLAGS: pgettext("score line", "Flags"),
        keys.AGENTS: pgettext("score line", "Foreign agents"),
        keys.IMPORTS: pgettext("score line", "Imports"),
        keys.YEN: pgettext("score line", "Yen"),
        keys.GOODS: pgettext("score line", "Goods"),
    }.get(key, key)


def ending(why: Ending) -> str:
    """A clause with its own subject."""
    return _(_ENDINGS[why])


def progress(round: int, last_round: int | None) -> str:
    """Nobody knows the last round until the end is triggered. "Game" tells these rounds from a tournament's."""
    if not round:
        return _("Choosing the first orders")
    if last_round is None:
        return _("Game round {number}").format(number=round)
    return _("Game round {number} of {last}").format(number=round, last=last_round)


def phrase(key: str) -> str:
    """What a Says fact says, to follow the seat's name. A key that is not known here is shown as it is."""
    pattern, value = keys.split(key)
    match pattern:
        case keys.BEGINS_TURN:
            return _("is to play in round {number}").format(number=value)
        case keys.REACHES_FAITH:
            return _("reaches {faith} faith").format(faith=value)
        case keys.USES_TECHNOLOGY:
            return _("uses the {technology}").format(technology=technology_name(keys.id_of(value)))
        case keys.LIFTS_FROM_TILE:
            return _("chooses an assistant {from_tile}").format(from_tile=tile_name(keys.id_of(value)).from_)
    return _(_PHRASES[key]) if key in _PHRASES else key
