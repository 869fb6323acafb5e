"""An organiser's work. The admin may do it in any tournament."""

from typing import Annotated, Any

from api.operation import mutation
from api.operations.arguments import PlayerId, Reason, reason_of
from api.operations.tournaments import TournamentId, taking
from api.reach import Reach
from domain.match.terms import Bot
from domain.shape import doc
from domain.tournament.announcements import LONGEST_ANNOUNCEMENT
from domain.tournament.deals import LONGEST_ENTROPY
from domain.tournament.referees import MOST_REFEREES
from domain.tournament.terms import MOST_PLAYERS
from services.ambient import tidy_id
from services.bootstrap import Services
from services.players.caller import Caller
from services.players.scopes import Scope
from services.tournaments import commands
from services.tournaments.plan import TournamentPlan
from services.tournaments.shapes import Tournament

PublicEntropy = Annotated[
    str | None,
    doc(
        "Public text that goes into every deal from now on, such as dice thrown in the room. "
        f"One line of at most {LONGEST_ENTROPY} characters. It cannot be changed later."
    ),
]


@mutation("POST /v1/tournaments/{tournamentId}/start", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def start_tournament(
    app: Services, caller: Caller, tournament_id: TournamentId, entropy: PublicEntropy = None
) -> Tournament:
    """Close sign-up and seat round 1. Its tables start at once, unless rounds are started by hand."""
    return await app.tournaments.handle(caller, tournament_id, commands.Start(entropy))


@mutation("POST /v1/tournaments/{tournamentId}/rounds", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def start_round(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    number: Annotated[int, doc("`nextRound.number`.", ge=1)],
    entropy: PublicEntropy = None,
) -> Tournament:
    """Start the round that is waiting. Starting a round again does nothing, and is refused with other entropy."""
    return await app.tournaments.handle(caller, tournament_id, commands.StartRound(number, entropy))


@mutation("POST /v1/tournaments/{tournamentId}/swap", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def swap_seats(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    player_ids: Annotated[tuple[str, ...], doc("The two players.", min_length=2, max_length=2)],
) -> Tournament:
    """Let two players change places in the round that is waiting. One of them may have the bye."""
    one, other = map(tidy_id, player_ids)
    return await app.tournaments.handle(caller, tournament_id, commands.SwapSeats(one, other))


@mutation("POST /v1/tournaments/{tournamentId}/no-show", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def mark_no_show(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    player_id: PlayerId,
    other_player_ids: Annotated[
        tuple[str, ...], doc("More no-shows, marked in the same step so that none wins by walkover.", max_length=1000)
    ] = (),
) -> Tournament:
    """Settle a player who has made no move in the latest round: the seat resigns, earns 0, and is withdrawn."""
    return await app.tournaments.mark_no_shows(caller, tournament_id, (player_id, *other_player_ids))


@mutation("POST /v1/tournaments/{tournamentId}/bring-back", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def bring_back(app: Services, caller: Caller, tournament_id: TournamentId, player_id: PlayerId) -> Tournament:
    """Enter a withdrawn player again, from the next round: an invited one, or one who did not choose to leave."""
    return await app.tournaments.handle(caller, tournament_id, commands.BringBack(tidy_id(player_id)))


@mutation("POST /v1/tournaments/{tournamentId}/disqualify", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def disqualify(
    app: Services, caller: Caller, tournament_id: TournamentId, player_id: PlayerId, reason: Reason
) -> Tournament:
    """Put a player out for good, and last in the standings. Their opponents' results stand."""
    return await app.tournaments.handle(
        caller, tournament_id, commands.Disqualify(tidy_id(player_id), reason_of(reason))
    )


@mutation("POST /v1/tournaments/{tournamentId}/abort", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def abort_tournament(app: Services, caller: Caller, tournament_id: TournamentId, reason: Reason) -> Tournament:
    """End a tournament now, and abort the tables that are still playing."""
    return await app.tournaments.handle(caller, tournament_id, commands.Abort(reason_of(reason)))


@mutation("POST /v1/tournaments/{tournamentId}/bots", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def enter_bots(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    bot: Annotated[Bot, doc("Which bot.")] = Bot.STRONG,
    count: Annotated[int, doc("How many.", ge=1, le=MOST_PLAYERS)] = 1,
) -> Tournament:
    """Enter bots. A table with a bot is unrated."""
    return await app.tournaments.add_bots(caller, tournament_id, bot, count)


@mutation("POST /v1/tournaments/{tournamentId}/admit", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def admit_players(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    player_ids: Annotated[tuple[str, ...], doc("Players who have accounts.", min_length=1, max_length=1000)],
) -> Tournament:
    """Let these players join, even where the tournament is by invitation or takes no late joins."""
    return await app.tournament_naming.admit(caller, tournament_id, player_ids)


@mutation("POST /v1/tournaments/{tournamentId}/settings", Reach.ACCOUNT, Scope.TOURNAMENTS)
@taking(TournamentPlan)
async def edit_tournament(app: Services, caller: Caller, tournament_id: TournamentId, **plan: Any) -> Tournament:
    """Replace the settings before the start. One that is left out gets its default. The entrants and the seed stay."""
    return await app.tournaments.edit(caller, tournament_id, TournamentPlan(**plan))


@mutation("POST /v1/tournaments/{tournamentId}/referees", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def name_referees(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    player_ids: Annotated[tuple[str, ...], doc(f"The whole list: at most {MOST_REFEREES}.", max_length=1000)],
) -> Tournament:
    """Say who else may rule at every table, mark no-shows and announce. It holds for tables that exist too."""
    return await app.tournament_naming.name_referees(caller, tournament_id, player_ids)


@mutation("POST /v1/tournaments/{tournamentId}/announcements", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def announce(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    text: Annotated[str, doc(f"At most {LONGEST_ANNOUNCEMENT} characters. Line breaks become spaces.")],
) -> Tournament:
    """Show a text to everyone who sees the tournament. For the organiser and the referees."""
    return await app.tournaments.handle(caller, tournament_id, commands.Announce(text, app.clock.now()))


@mutation("POST /v1/tournaments/{tournamentId}/announcements/remove", Reach.ACCOUNT, Scope.TOURNAMENTS)
async def remove_announcement(
    app: Services,
    caller: Caller,
    tournament_id: TournamentId,
    number: Annotated[int, doc("The announcement's `number`.", ge=1)],
) -> Tournament:
    """Take an announcement down. A repeat does nothing."""
    return await app.tournaments.handle(caller, tournament_id, commands.RemoveAnnouncement(number))
