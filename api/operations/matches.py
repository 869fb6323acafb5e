"""The lobby, and play."""

from collections.abc import AsyncGenerator
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from api.operation import MatchId, mutation, query, subscription
from api.operations.arguments import After, Invite, Move
from api.reach import Reach
from domain.match.terms import MONTH, Bot, ClockRule, Status
from domain.shape import Shape, doc
from services import limits, paging
from services.bootstrap import Services
from services.matches import commands
from services.matches.creation import CreateMatch
from services.matches.lobby import MatchSummary
from services.matches.shapes import Match, MatchEvent
from services.players.caller import Caller
from services.players.scopes import Scope

if TYPE_CHECKING:
    MatchList = Shape
else:
    MatchList = paging.connection_of(MatchSummary)

GameId = Annotated[str, doc("The game's id.")]
Seats = Annotated[int, doc("How many seats.")]
Options = Annotated[dict[str, Any] | None, doc("The game's options. `games` lists them.")]
Clock = Annotated[ClockRule | None, doc("Leave it out for no time limit.")]
Rated = Annotated[bool, doc("With false, the result does not count for ratings.")]
WithPresence = Annotated[bool, doc("Fill in each seat's `connected`, which can change while the version does not.")]
Entropy = Annotated[str, doc("Any text. It is mixed into the shuffles.", max_length=limits.ENTROPY)]
EntropyHash = Annotated[str, doc("For a fair deal: the SHA-256 of your entropy, in hex.", max_length=limits.ENTROPY)]
Seconds = Annotated[int, msgspec.Meta(ge=1, le=MONTH)]
Bots = Annotated[tuple[Bot, ...], doc("Bots that take the next seats at once.", max_length=20)]
Takebacks = Annotated[bool, doc("Whether players may ask each other for a takeback.")]
OfGame = Annotated[str | None, doc("Only matches of this game.")]
InStatus = Annotated[Status | None, doc("Only matches with this status.")]


@mutation("POST /v1/matches", Reach.ACCOUNT, Scope.PLAY, status=201)
async def create_match(
    app: Services,
    caller: Caller,
    game: GameId,
    seats: Seats,
    options: Options = None,
    deal: Annotated[dict[str, Any] | None, doc("Fixes part of the chance. See the game's page.")] = None,
    entropy: Entropy = "",
    bots: Bots = (),
    private: Annotated[bool, doc("Keep it out of the lobby. Outsiders then need its invite code.")] = False,
    takebacks: Takebacks = False,
    referees: Annotated[tuple[str, ...], doc("The ids of players who referee it, and so cannot play in it.")] = (),
    clock: Clock = None,
    invited: Annotated[
        tuple[str, ...], doc("The ids of players for whom the last seats are kept.", max_length=20)
    ] = (),
    rated: Rated = True,
    fair_deal: Annotated[bool, doc("Deal by commit and reveal, so that not even the host can steer it.")] = False,
    entropy_hash: EntropyHash = "",
    reveal_seconds: Annotated[
        Seconds | None, doc("How long the full table has to reveal. By default the clock's `seconds`, or a day.")
    ] = None,
) -> Match:
    """Create a match. The creator takes seat 0, unless it is the admin. The match starts when it is full."""
    command = CreateMatch(
        game=game,
        seats=seats,
        options=options,
        deal=deal,
        entropy=entropy,
        bots=bots,
        private=private,
        takebacks=takebacks,
        referees=referees,
        clock=clock,
        invited=invited,
        rated=rated,
        fair_deal=fair_deal,
        entropy_hash=entropy_hash,
        reveal_seconds=reveal_seconds,
    )
    return await app.creator.create(caller, command)


@mutation("POST /v1/matches/{matchId}/join", Reach.ACT_IN_MATCH, Scope.PLAY)
async def join_match(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    entropy: Entropy = "",
    invite_code: Invite = None,
    entropy_hash: EntropyHash = "",
) -> Match:
    """Take the next free seat. An invited player takes the one that is kept for them, and so accepts."""
    return await app.handler.handle(caller, match_id, commands.Join(entropy, entropy_hash), invite_code)


@mutation("POST /v1/matches/{matchId}/reveal", Reach.ACT_IN_MATCH, Scope.PLAY)
async def reveal(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    entropy: Annotated[str, doc("The text whose hash you joined with.", max_length=limits.ENTROPY)],
) -> Match:
    """Reveal your entropy, once every seat of a fair deal is taken. The last reveal starts the match."""
    return await app.handler.handle(caller, match_id, commands.Reveal(entropy))


@mutation("POST /v1/matches/{matchId}/bots", Reach.ACT_IN_MATCH, Scope.PLAY)
async def add_bot(
    app: Services, caller: Caller, match_id: MatchId, bot: Annotated[Bot, doc("Which bot.")] = Bot.STRONG
) -> Match:
    """Give the next free seat to a bot. For seated players and referees. The match is then unrated."""
    return await app.handler.handle(caller, match_id, commands.AddBot(bot))


@mutation("POST /v1/matches/{matchId}/leave", Reach.ACT_IN_MATCH, Scope.PLAY)
async def leave_match(app: Services, caller: Caller, match_id: MatchId) -> Match:
    """Give up a seat before the start. The match is aborted if nobody is left, or if it was only for friends.

    At the full table of a fair deal, leaving aborts it as a missed reveal. One who has revealed cannot leave.
    """
    return await app.handler.handle(caller, match_id, commands.Leave())


@mutation("POST /v1/matches/{matchId}/moves", Reach.ACT_IN_MATCH, Scope.PLAY)
async def play(
    app: Services,
    caller: Caller,
    match_id: MatchId,
    move: Move,
    decision: Annotated[str | None, doc("`you.decision`. The move is refused if it has changed since.")] = None,
) -> Match:
    """Play a move. The reply comes once it is durable, and carries a receipt."""
    return await app.handler.handle(caller, match_id, commands.Play(move, decision))


@mutation("POST /v1/matches/{matchId}/resign", Reach.ACT_IN_MATCH, Scope.PLAY)
async def resign(app: Services, caller: Caller, match_id: MatchId) -> Match:
    """Leave the game, ranked last. The other seats play on."""
    return await app.handler.handle(caller, match_id, commands.Resign())


@query("GET /v1/matches", Reach.ANYONE, Scope.READ)
async def matches(
    app: Services,
    caller: Caller,
    game: OfGame = None,
    status: InStatus = None,
    first: paging.First = 50,
    after: paging.After = None,
) -> MatchList:
    """The lobby: public matches, newest first."""
    return await app.lobby.public(app.games.named(game).id if game else None, status, first, after)


@query("GET /v1/me/matches", Reach.ACCOUNT, Scope.READ)
async def my_matches(
    app: Services,
    caller: Caller,
    game: OfGame = None,
    status: InStatus = None,
    my_turn: Annotated[bool, doc("Only matches that are waiting for the caller.")] = False,
    first: paging.First = 50,
    after: paging.After = None,
) -> MatchList:
    """The matches in which the caller has a seat, newest first."""
    game_id = app.games.named(game).id if game else None
    return await app.lobby.of_player(caller.id, game_id, status, my_turn, first, after)


@subscription("GET /v1/matches/{id}/watch", Reach.WATCH_MATCH, Scope.READ, name="match")
def watch_match(
    app: Services, caller: Caller, id: MatchId, invite_code: Invite = None, presence: WithPresence = False
) -> AsyncGenerator[Match]:
    """The current view, then the newest after each change."""
    if presence:
        return app.subscriptions.match_with_presence(caller, id, invite_code)
    return app.subscriptions.match(caller, id, invite_code)


@subscription("GET /v1/matches/{id}/stream", Reach.WATCH_MATCH, Scope.READ, name="matchEvents")
def stream_events(
    app: Services, caller: Caller, id: MatchId, after: After = 0, invite_code: Invite = None
) -> AsyncGenerator[MatchEvent | None]:
    """Every event once, in order, with no gap."""
    return app.subscriptions.events(caller, id, invite_code, after)


@subscription("GET /v1/me/turns", Reach.ACCOUNT, Scope.READ, name="myTurn")
def watch_turns(app: Services, caller: Caller) -> AsyncGenerator[Match | None]:
    """Each of the caller's matches, whenever it has a new decision for them. Those already waiting come first.

    A fair deal also comes once while it is OPEN, with no decision, when the caller is to reveal.
    """
    return app.subscriptions.turns(caller)
