"""Placing assistants, one at a time, as a spread or a pair (Y16, Y17, Y23)."""

from collections.abc import Collection
from functools import lru_cache

from domain.game import LegalMove
from domain.games.yokohama import technologies
from domain.games.yokohama.draft import Draft
from domain.games.yokohama.facts.pieces import Shifts
from domain.games.yokohama.moves import Bar, Offers, YokohamaMove, YokohamaPayment, offer
from domain.games.yokohama.names import counted
from domain.games.yokohama.routes import Roads
from domain.games.yokohama.state import State, Task
from domain.games.yokohama.terms import CANAL, HAND, Kind, Step
from domain.games.yokohama.tile_names import tile_name
from domain.language import N_, _, current_language

_STRANDED = N_("After that, your President would have no move that you can pay for.")


def offers(state: State, roads: Roads) -> Offers:
    player, placed = state.mover, state.task.chosen
    if not player.assistants:
        yield Bar("place", "Y16", _("You have no assistant in hand."), key="no-assistant-in-hand")
        return
    limit, follows, fee = (
        technologies.spread_limit(state),
        technologies.may_follow_a_pair(state),
        state.data.prices.placing,
    )

    def room(placed: tuple[str, ...]) -> tuple[int, Collection[str]]:
        """How many more assistants the pattern allows on new tiles, and where."""
        if len(placed) > 1 and placed[0] == placed[1]:
            return int(follows and len(placed) == 2), state.tiles[placed[0]].neighbours
        return limit - len(placed), state.tiles

    more, allowed = room(placed)
    yield _pattern_bar(placed, more)
    if not more:
        return
    # V5: the RULEBOOK lets a stranded President be recalled.
    safe = state.rulebook or any(tile in roads.staffed and tile not in roads.tolls and tile not in roads.no_stop
                                 for tile in state.tiles[roads.start].neighbours)  # fmt: skip
    language = current_language()
    for tile in allowed:
        cost = roads.placing.get(tile, 0)
        if tile == CANAL:
            yield Bar("place canal", "Y21", _("No piece is ever put on the Canal."), key="piece-on-canal")
        elif tile in placed and len(placed) > 1:
            yield Bar(
                f"place {tile}", "Y16", _("A spread puts only one assistant on each tile."), key="spread-repeats-tile"
            )
        elif cost > player.yen:
            reason = _("Rival Presidents there ask {cost}, and you have {held}.")
            yield Bar(
                f"place {tile}", "Y17", reason.format(cost=counted(cost, "yen"), held=player.yen), key="cannot-pay"
            )
        else:
            if not safe:
                spare, where = room((*placed, tile))
                if not roads.can_move(tile, player.yen - cost, min(spare, player.assistants - 1), where):
                    yield Bar(f"place {tile}", "Y23", _(_STRANDED), key="president-stranded")
                    continue
            yield _placing(language, tile, roads.rivals.get(tile, ()), fee)


def _pattern_bar(placed: tuple[str, ...], more: int) -> Bar:
    if not more:
        return Bar("place", "Y16", _("Your spread or pair is complete."), key="placement-complete")
    if len(placed) == 2 and placed[0] == placed[1]:
        return Bar(
            "place",
            "Y78",
            _("The Telegram's third assistant goes on a tile adjacent to the pair."),
            key="not-beside-pair",
        )
    return Bar("place", "Y16", _("Name one tile of this city, such as: place bank."), key="unknown-tile")


@lru_cache(maxsize=2048)
def _placing(language: str, tile: str, rivals: tuple[int, ...], fee: int) -> LegalMove:
    """`language` is only part of the cache's key. `cached_by_language` would add a call for every tile."""
    payments = tuple(YokohamaPayment(rival, fee) for rival in rivals)
    label = _("Place an assistant {on_tile}").format(on_tile=tile_name(tile).on)
    return offer(Kind.PLACE, f"place {tile}", label, {"yen": fee * len(rivals)}, tile=tile, payments=payments)


def place(draft: Draft, move: YokohamaMove) -> None:
    assert move.tile
    draft.record(Shifts(draft.seat, HAND, move.tile))
    draft.pay(move)
    draft.become(Task(Step.PLACE, chosen=(*draft.state.task.chosen, move.tile)))
