"""Getting into a tournament and out of it. Each command checks its rules and returns events."""

from collections.abc import Sequence

from domain.match.terms import ADMIN, Bot, Status
from domain.refusal import Code, Refusal, forbidden, wrong_status
from domain.tournament import events
from domain.tournament.events import TournamentEvent
from domain.tournament.state import Entrant, EntrantStatus, TournamentState
from domain.tournament.terms import MOST_PLAYERS


def require_organiser(state: TournamentState, actor: str | None) -> None:
    if not state.is_organiser(actor):
        raise forbidden("Only the organiser of this tournament may do that.")


def _require_other_table(state: TournamentState, actor: str, player: str, what: str) -> None:
    """Nobody referees a match that they play in."""
    if player != actor and player in state.playing_with(actor):
        raise forbidden(f"That player is at your own table, so until it ends only the admin can {what}.")


def require_not_over(state: TournamentState) -> None:
    if state.over:
        raise wrong_status(f"The tournament is {state.status.lower()}.")


def entrant(state: TournamentState, player: str) -> Entrant:
    if player not in state.entrants:
        raise Refusal(Code.NOT_FOUND, "That player has not entered this tournament.")
    return state.entrants[player]


def _has_place(state: TournamentState, player: str) -> bool:
    """One who has missed no round yet can come back even where a newcomer is too late."""
    return player in (state.rounds[-1].seating.players if state.rounds else state.entrants)


def _require_room(state: TournamentState, coming: int, have_places: bool = False) -> None:
    require_not_over(state)
    if state.status is Status.ACTIVE and not have_places and len(state.rounds) >= (state.planned_rounds or 0):
        raise wrong_status("The tournament has started, and has no round left for someone who enters now.")
    free = min(state.terms.max_players - len(state.active), 2 * MOST_PLAYERS - len(state.entrants))
    if coming > free:
        left = f"has room for {free:,} more, not {coming:,}" if free else "is full"
        raise Refusal(Code.TOURNAMENT_FULL, f"The tournament {left}. It takes {state.terms.max_players:,} players.")


def join(state: TournamentState, player: str) -> list[TournamentEvent]:
    """Also brings back one who withdrew."""
    known, organiser = state.entrants.get(player), player == state.terms.organiser
    if player == ADMIN:
        raise forbidden("The admin referees every table, and so cannot play.")
    if known and known.status is EntrantStatus.DISQUALIFIED:
        raise forbidden("You were disqualified from this tournament.")
    if state.is_active(player):
        raise Refusal(Code.ALREADY_JOINED, "You have already entered this tournament.")
    invited = known or player in state.admitted or player in state.invites
    if state.terms.invite_only and not (invited or organiser):
        raise forbidden("This tournament is by invitation. Ask its organiser.")
    _require_room(state, 1, _has_place(state, player))
    if state.status is Status.ACTIVE and organiser and not known:
        raise forbidden("You referee this tournament's tables, so you cannot join after the start.")
    if state.status is Status.ACTIVE and not (state.terms.late_joins or invited):
        raise wrong_status("The tournament has started, and takes no late joins.")
    return [events.PlayerEntered(player)]


def admit(state: TournamentState, actor: str, players: Sequence[str]) -> list[TournamentEvent]:
    require_organiser(state, actor)
    require_not_over(state)
    new = [player for player in dict.fromkeys(players) if player not in state.admitted]
    if len(state.admitted) + len(new) > MOST_PLAYERS:
        raise Refusal(Code.LIMIT_REACHED, f"A tournament can admit at most {MOST_PLAYERS:,} players.")
    return [events.PlayerAdmitted(player) for player in new]


def invite(
    state: TournamentState, actor: str, players: Sequence[str], again: Sequence[str] = ()
) -> list[TournamentEvent]:
    """Enter players whose accounts were made for this tournament. Those invited `again` come back if they withdrew."""
    require_organiser(state, actor)
    settled = {player for player, each in state.entrants.items() if each.status is not EntrantStatus.WITHDRAWN}
    back = [player for player in again if player not in settled]
    if players or back:
        _require_room(state, len(players) + len(back), not players and all(_has_place(state, each) for each in back))
    happened: list[TournamentEvent] = [events.PlayerEntered(player) for player in back]
    for serial, player in enumerate(players, state.invites_issued + 1):
        happened += [events.PlayerEntered(player), events.InviteIssued(player, serial)]
    return happened


def reissue(state: TournamentState, actor: str, player: str) -> list[TournamentEvent]:
    require_organiser(state, actor)
    require_not_over(state)
    entrant(state, player)
    if player not in state.invites:
        raise forbidden("That player came with an account of their own, which no invite can open.")
    _require_other_table(state, actor, player, "reissue their invite")
    # From another table's seat, an organiser who plays could look ahead in the shared deal.
    if state.terms.duplicate and state.current and actor in state.entrants:
        raise forbidden("You play in this duplicate round, so only the admin can reissue an invite until it ends.")
    return [events.InviteIssued(player, state.invites_issued + 1)]


def redeem(state: TournamentState, serial: int) -> events.InviteRedeemed:
    # Otherwise an organiser could keep a reissued code, and take the account over at any later time.
    require_not_over(state)
    player = next((player for player, each in state.invites.items() if each.serial == serial), None)
    if player is None:
        raise wrong_status("This invite was replaced by a newer one. Ask the organiser for it.")
    if state.invites[player].redeemed:
        raise wrong_status("This invite has been used. Ask the organiser for a new one.")
    return events.InviteRedeemed(player)


def add_bots(state: TournamentState, actor: str, bot: Bot, count: int) -> list[TournamentEvent]:
    require_organiser(state, actor)
    _require_room(state, count)
    numbers = (int(player.rpartition("-")[2]) for player, each in state.entrants.items() if each.bot)
    first = max(numbers, default=0) + 1
    return [events.PlayerEntered(f"{bot.player}-{number}", bot) for number in range(first, first + count)]


def withdraw(state: TournamentState, actor: str, player: str, finishes_table: bool = False) -> list[TournamentEvent]:
    if player != actor:
        require_organiser(state, actor)
    require_not_over(state)
    status, current = entrant(state, player).status, state.current
    # One who meant to finish their table may still give it up.
    at_table = current and player not in current.leaving and state.playing_with(player)
    if status is not EntrantStatus.ENTERED and (finishes_table or not at_table):
        raise wrong_status(f"That player is already {status.lower()}.")
    if not finishes_table:
        _require_other_table(state, actor, player, "withdraw them without `finishTable`")
    return [events.PlayerWithdrew(player, finishes_table)]


def disqualify(state: TournamentState, actor: str, player: str, reason: str) -> list[TournamentEvent]:
    """It may come after the end, as a cheat is often found late."""
    require_organiser(state, actor)
    if entrant(state, player).status is EntrantStatus.DISQUALIFIED:
        raise wrong_status("That player is already disqualified.")
    _require_other_table(state, actor, player, "disqualify them")
    return [events.PlayerDisqualified(player, reason)]
