"""Getting into a tournament and out of it. Each command checks its rules and returns events."""

from collections.abc import Iterable, Sequence

from domain.language import _
from domain.match.terms import ADMIN, Bot, Status
from domain.policy import FIRST_POLICY
from domain.refusal import Code, Refusal, forbidden, wrong_status
from domain.tournament import events
from domain.tournament.events import TournamentEvent
from domain.tournament.guards import (
    entrant,
    recorded_actor,
    require_charge_of,
    require_not_over,
    require_organiser,
    require_other_table,
)
from domain.tournament.state import Entrant, EntrantStatus, TournamentState
from domain.tournament.terms import MOST_PLAYERS


def _has_place(state: TournamentState, player: str) -> bool:
    """One who has missed no round yet can come back even where a newcomer is too late."""
    return player in (state.latest_places() if state.rounds else state.entrants)


def _require_room(state: TournamentState, coming: int, have_places: bool = False) -> None:
    require_not_over(state)
    if state.status is Status.ACTIVE and not have_places and len(state.rounds) >= (state.planned_rounds or 0):
        raise wrong_status(
            _("The tournament has started, and has no round left for someone who enters now."), key="no-round-left"
        )
    free = min(state.terms.max_players - state.active_count, 2 * MOST_PLAYERS - len(state.entrants))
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
    if state.status is Status.ACTIVE and state.may_referee(player):
        raise forbidden(
            _("You referee this tournament's tables, so you cannot join after the start."), key="organiser-joins-late"
        )
    may_come_late = state.terms.late_joins or (invited and not (known and known.missed_check_in))
    if state.status is Status.ACTIVE and not may_come_late:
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
    """Enter players whose accounts were made for this tournament.

    Those invited `again` come back if they withdrew, unless they have become referees.
    """
    require_organiser(state, actor)
    back = [player for player in again if _may_come_back(state, player)]
    if players or back:
        _require_room(state, len(players) + len(back), not players and all(_has_place(state, each) for each in back))
    happened: list[TournamentEvent] = [events.PlayerEntered(player) for player in back]
    for serial, player in enumerate(players, state.invites_issued + 1):
        happened += [events.PlayerEntered(player), events.InviteIssued(player, serial)]
    return happened


def _may_come_back(state: TournamentState, player: str) -> bool:
    if known := state.entrants.get(player):
        return known.status is EntrantStatus.WITHDRAWN
    return player not in state.named_referees


def bring_back(state: TournamentState, actor: str, player: str) -> list[TournamentEvent]:
    """Enter a withdrawn player again. One with an account of their own who chose to leave must join by themselves."""
    require_organiser(state, actor)
    require_not_over(state)
    out = entrant(state, player)
    if out.status is EntrantStatus.ENTERED:
        return []
    if out.status is EntrantStatus.DISQUALIFIED:
        raise already_out(out.status)
    was_put_out = out.missed is not None or out.missed_check_in or out.withdrawn_by is not None
    if out.barred or not (was_put_out or player in state.invites):
        raise forbidden(_("That player can only come back by entering again themselves."), key="must-join-again")
    _require_room(state, 1, _has_place(state, player))
    return [events.PlayerEntered(player)]


def _plays_shared_deal(state: TournamentState, player: str) -> bool:
    return state.terms.duplicate and state.current is not None and player in state.entrants


def reissue(state: TournamentState, actor: str, player: str) -> list[TournamentEvent]:
    if not (state.may_referee(actor) and _plays_shared_deal(state, state.terms.organiser)):
        require_charge_of(state, actor, player)
    require_not_over(state)
    entrant(state, player)
    if player not in state.invites:
        raise forbidden(
            _("That player came with an account of their own, which no invite can open."), key="account-not-invited"
        )
    reason = _("That player is at your own table, so until it ends only a referee can reissue their invite.")
    require_other_table(state, actor, player, reason)
    # From another table's seat, an organiser who plays could look ahead in the shared deal.
    if _plays_shared_deal(state, actor):
        raise forbidden(
            _("You play in this duplicate round, so only a referee can reissue an invite until it ends."),
            key="own-duplicate-round",
        )
    return [events.InviteIssued(player, state.invites_issued + 1)]


def shows_code(state: TournamentState, actor: str, player: str) -> bool:
    """An organiser who plays must not read a new code for a rival's account while they could not reissue it."""
    invite = state.invites[player]
    is_rival = player in state.playing_with(actor) or _plays_shared_deal(state, actor)
    return not (invite.redeemed or (invite.account_in_use and is_rival))


def invite_replaced() -> Refusal:
    return wrong_status(_("This invite was replaced by a newer one. Ask the organiser for it."), key="invite-replaced")


def redeem(state: TournamentState, serial: int) -> events.InviteRedeemed:
    # Otherwise an organiser could keep a reissued code, and take the account over at any later time.
    require_not_over(state)
    player = state.invited_with(serial)
    if player is None:
        raise invite_replaced()
    if state.invites[player].redeemed:
        raise wrong_status(_("This invite has been used. Ask the organiser for a new one."), key="invite-used")
    return events.InviteRedeemed(player)


def add_bots(state: TournamentState, actor: str, bot: Bot, count: int) -> list[TournamentEvent]:
    require_organiser(state, actor)
    _require_room(state, count)
    numbers = (int(player.rpartition("-")[2]) for player, each in state.entrants.items() if each.bot)
    first = max(numbers, default=0) + 1
    return [events.PlayerEntered(f"{bot.player}-{number}", bot) for number in range(first, first + count)]


def already_out(status: EntrantStatus) -> Refusal:
    if status is EntrantStatus.DISQUALIFIED:
        return wrong_status(_("That player is already disqualified."), key="already-disqualified")
    return wrong_status(_("That player is already withdrawn."), key="already-withdrawn")


def withdraw(state: TournamentState, actor: str, player: str, finishes_table: bool = False) -> list[TournamentEvent]:
    if player != actor:
        require_charge_of(state, actor, player)
    require_not_over(state)
    status, current = entrant(state, player).status, state.current
    # One who meant to finish their table may still give it up.
    at_table = current and player not in current.leaving and state.playing_with(player)
    if status is not EntrantStatus.ENTERED and (finishes_table or not at_table):
        raise already_out(status)
    if not finishes_table:
        reason = _("That player is at your own table, so until it ends only a referee can make them leave it.")
        require_other_table(state, actor, player, reason)
    return [events.PlayerWithdrew(player, finishes_table, None if player == actor else recorded_actor(state, actor))]


def withdraw_banned(state: TournamentState, banned: Iterable[str]) -> list[TournamentEvent]:
    """It acts only when a round is about to be seated or started, so a ban that is lifted by then costs nothing."""
    if not bans_apply(state) or state.status is not Status.ACTIVE or state.current:
        return []
    return [events.PlayerWithdrew(player, barred=True) for player in banned if state.is_active(player)]


def bans_apply(state: TournamentState) -> bool:
    return state.terms.policy > FIRST_POLICY


def disqualify(state: TournamentState, actor: str, player: str, reason: str) -> list[TournamentEvent]:
    """It may come after the end, as a cheat is often found late."""
    require_charge_of(state, actor, player)
    if entrant(state, player).status is EntrantStatus.DISQUALIFIED:
        raise already_out(EntrantStatus.DISQUALIFIED)
    why_not = _("That player is at your own table, so until it ends only a referee can disqualify them.")
    require_other_table(state, actor, player, why_not)
    return [events.PlayerDisqualified(player, reason)]


def why_out(player: Entrant) -> str | None:
    """For the standings. A disqualification's reason is its author's own text. That of a ban is never shown."""
    if player.missed is not None:
        # Translators: why a player is out of a tournament.
        return _("No-show.")
    if player.missed_check_in:
        return _("Did not check in.")
    return _("This account could not take part.") if player.barred else player.reason
