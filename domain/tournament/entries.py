"""Getting into a tournament and out of it. Each command checks its rules and returns events."""

from collections.abc import Sequence

from domain.language import _
from domain.match.terms import ADMIN, Bot, Status
from domain.refusal import Code, Refusal, forbidden, wrong_status
from domain.tournament import events
from domain.tournament.events import TournamentEvent
from domain.tournament.state import Entrant, EntrantStatus, TournamentState
from domain.tournament.terms import MOST_PLAYERS


def require_organiser(state: TournamentState, actor: str | None) -> None:
    if not state.is_organiser(actor):
        raise forbidden(_("Only the organiser of this tournament may do that."), key="organiser-only")


def _require_other_table(state: TournamentState, actor: str, player: str, reason: str) -> None:
    """Nobody referees a match that they play in."""
    if player != actor and player in state.playing_with(actor):
        raise forbidden(reason, key="own-table")


def require_not_over(state: TournamentState) -> None:
    if state.status is Status.FINISHED:
        raise wrong_status(_("The tournament is finished."), key="tournament-finished")
    if state.status is Status.ABORTED:
        raise wrong_status(_("The tournament is aborted."), key="tournament-aborted")


def entrant(state: TournamentState, player: str) -> Entrant:
    if player not in state.entrants:
        raise Refusal(Code.NOT_FOUND, _("That player has not entered this tournament."), key="not-entered")
    return state.entrants[player]


def _has_place(state: TournamentState, player: str) -> bool:
    """One who has missed no round yet can come back even where a newcomer is too late."""
    return player in (state.rounds[-1].seating.players if state.rounds else state.entrants)


def _require_room(state: TournamentState, coming: int, have_places: bool = False) -> None:
    require_not_over(state)
    if state.status is Status.ACTIVE and not have_places and len(state.rounds) >= (state.planned_rounds or 0):
        raise wrong_status(
            _("The tournament has started, and has no round left for someone who enters now."), key="no-round-left"
        )
    free = min(state.terms.max_players - len(state.active), 2 * MOST_PLAYERS - len(state.entrants))
    if coming > free:
        if free:
            sentence = _("The tournament has room for {free:,} more, not {coming:,}. It takes {most:,} players.")
        else:
            sentence = _("The tournament is full. It takes {most:,} players.")
        reason = sentence.format(free=free, coming=coming, most=state.terms.max_players)
        raise Refusal(Code.TOURNAMENT_FULL, reason, key="tournament-full")


def join(state: TournamentState, player: str) -> list[TournamentEvent]:
    """Also brings back one who withdrew."""
    known, organiser = state.entrants.get(player), player == state.terms.organiser
    if player == ADMIN:
        raise forbidden("The admin referees every table, and so cannot play.", key="admin-cannot-play")
    if known and known.status is EntrantStatus.DISQUALIFIED:
        raise forbidden(_("You were disqualified from this tournament."), key="disqualified")
    if state.is_active(player):
        raise Refusal(Code.ALREADY_JOINED, _("You have already entered this tournament."), key="already-entered")
    invited = known or player in state.admitted or player in state.invites
    if state.terms.invite_only and not (invited or organiser):
        raise forbidden(_("This tournament is by invitation. Ask its organiser."), key="by-invitation")
    _require_room(state, 1, _has_place(state, player))
    if state.status is Status.ACTIVE and organiser and not known:
        raise forbidden(
            _("You referee this tournament's tables, so you cannot join after the start."), key="organiser-joins-late"
        )
    if state.status is Status.ACTIVE and not (state.terms.late_joins or invited):
        raise wrong_status(_("The tournament has started, and takes no late joins."), key="no-late-joins")
    return [events.PlayerEntered(player)]


def admit(state: TournamentState, actor: str, players: Sequence[str]) -> list[TournamentEvent]:
    require_organiser(state, actor)
    require_not_over(state)
    new = [player for player in dict.fromkeys(players) if player not in state.admitted]
    if len(state.admitted) + len(new) > MOST_PLAYERS:
        raise Refusal(
            Code.LIMIT_REACHED,
            _("A tournament can admit at most {most:,} players.").format(most=MOST_PLAYERS),
            key="too-many-admitted",
        )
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
        raise forbidden(
            _("That player came with an account of their own, which no invite can open."), key="account-not-invited"
        )
    reason = _("That player is at your own table, so until it ends only the admin can reissue their invite.")
    _require_other_table(state, actor, player, reason)
    # From another table's seat, an organiser who plays could look ahead in the shared deal.
    if state.terms.duplicate and state.current and actor in state.entrants:
        raise forbidden(
            _("You play in this duplicate round, so only the admin can reissue an invite until it ends."),
            key="own-duplicate-round",
        )
    return [events.InviteIssued(player, state.invites_issued + 1)]


def redeem(state: TournamentState, serial: int) -> events.InviteRedeemed:
    # Otherwise an organiser could keep a reissued code, and take the account over at any later time.
    require_not_over(state)
    player = next((player for player, each in state.invites.items() if each.serial == serial), None)
    if player is None:
        raise wrong_status(
            _("This invite was replaced by a newer one. Ask the organiser for it."), key="invite-replaced"
        )
    if state.invites[player].redeemed:
        raise wrong_status(_("This invite has been used. Ask the organiser for a new one."), key="invite-used")
    return events.InviteRedeemed(player)


def add_bots(state: TournamentState, actor: str, bot: Bot, count: int) -> list[TournamentEvent]:
    require_organiser(state, actor)
    _require_room(state, count)
    numbers = (int(player.rpartition("-")[2]) for player, each in state.entrants.items() if each.bot)
    first = max(numbers, default=0) + 1
    return [events.PlayerEntered(f"{bot.player}-{number}", bot) for number in range(first, first + count)]


def _already_out(status: EntrantStatus) -> Refusal:
    if status is EntrantStatus.DISQUALIFIED:
        return wrong_status(_("That player is already disqualified."), key="already-disqualified")
    return wrong_status(_("That player is already withdrawn."), key="already-withdrawn")


def withdraw(state: TournamentState, actor: str, player: str, finishes_table: bool = False) -> list[TournamentEvent]:
    if player != actor:
        require_organiser(state, actor)
    require_not_over(state)
    status, current = entrant(state, player).status, state.current
    # One who meant to finish their table may still give it up.
    at_table = current and player not in current.leaving and state.playing_with(player)
    if status is not EntrantStatus.ENTERED and (finishes_table or not at_table):
        raise _already_out(status)
    if not finishes_table:
        reason = _(
            "That player is at your own table, so until it ends only the admin can withdraw them without `finishTable`."
        )
        _require_other_table(state, actor, player, reason)
    return [events.PlayerWithdrew(player, finishes_table)]


def disqualify(state: TournamentState, actor: str, player: str, reason: str) -> list[TournamentEvent]:
    """It may come after the end, as a cheat is often found late."""
    require_organiser(state, actor)
    if entrant(state, player).status is EntrantStatus.DISQUALIFIED:
        raise _already_out(EntrantStatus.DISQUALIFIED)
    why_not = _("That player is at your own table, so until it ends only the admin can disqualify them.")
    _require_other_table(state, actor, player, why_not)
    return [events.PlayerDisqualified(player, reason)]
