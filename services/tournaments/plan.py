"""What an organiser asks for, and the terms that it comes to."""

from datetime import datetime
from typing import Annotated, Any

from domain.forms import one_line
from domain.language import _
from domain.match.creation import new_match
from domain.match.terms import ClockRule, stored_clock
from domain.policy import POLICY
from domain.refusal import Argument, invalid, quoted
from domain.shape import Form, doc, timestamp
from domain.tournament import terms
from domain.tournament.terms import MOST_PLAYERS, MOST_ROUNDS, Format, TournamentTerms
from services.ambient import iso
from services.matches.creation import check_clock
from services.matches.games import Games

_LONGEST_NAME = 120
_LAST_YEAR = 9000
_TRIAL_SEED = "0" * 64


class TournamentPlan(Form, frozen=True):
    """A tournament's settings."""

    name: Annotated[str, doc(f"One line of at most {_LONGEST_NAME} characters.")]
    game: Annotated[str, doc("The game's id.")]
    format: Annotated[Format, doc("Who meets whom.")]
    table_size: Annotated[int, doc("Seats at a full table: 2, 3 or 4.", ge=2, le=4)]
    rounds: Annotated[
        int | None,
        doc("A Swiss needs it. A round robin without it plays one full cycle. A knockout ignores it."),
    ] = None
    options: Annotated[dict[str, Any] | None, doc("The game's options at every table.")] = None
    duplicate: Annotated[bool, doc("Give every table of a round the same deal.")] = False
    clock: Annotated[ClockRule | None, doc("The clock at every table.")] = None
    final_table: Annotated[int | None, doc("After the Swiss rounds, the top 2, 3 or 4 play a final.")] = None
    advance: Annotated[int | None, doc("How many go on from a knockout table. Half of it by default.")] = None
    points: Annotated[
        tuple[tuple[float, ...], ...],
        doc("Points by place, a list for each table size to change. By default 5/1, 5/3/1 and 5/3/2/1.", max_length=3),
    ] = ()
    bye_points: Annotated[float | None, doc("Points for a bye. By default those for a win.")] = None
    max_players: Annotated[int | None, doc(f"The cap on sign-ups, at most {MOST_PLAYERS:,}.")] = None
    invite_only: Annotated[bool, doc("Only those whom you invite may join.")] = False
    late_joins: Annotated[bool | None, doc("Players may join after the start. On by default, but for a knockout.")] = (
        None
    )
    manual_rounds: Annotated[bool, doc("Each round is seated, and then waits for you to start it.")] = False
    private: Annotated[bool, doc("Leave it out of lists, and close its tables to outsiders.")] = False
    starts_at: Annotated[
        str | None, timestamp("Start by itself then: ISO 8601 with an offset, as 2030-05-04T10:00Z.")
    ] = None
    check_in: Annotated[bool, doc("Only those who have checked in by the start are seated.")] = False


def terms_of(plan: TournamentPlan, games: Games, *, id: str, organiser: str) -> TournamentTerms:
    game, knockout = games.named(plan.game), plan.format is Format.KNOCKOUT
    check_clock(plan.clock)
    _require_between("rounds", None if knockout else plan.rounds, 1, MOST_ROUNDS)
    _require_between("finalTable", plan.final_table, 2, 4)
    _require_between("advance", plan.advance, 1, 3)
    _require_between("byePoints", plan.bye_points, 0, 1000)
    _require_between("maxPlayers", plan.max_players, 2, MOST_PLAYERS)
    least, points = max(2, game.min_seats), terms.points_by_size(plan.points)
    # Every table that it may come to must be possible, or a round would be stuck.
    sizes = (plan.table_size, plan.final_table or least, *range(least, plan.table_size))
    options = [
        new_match(game, id="", seats=size, seed=_TRIAL_SEED, options=plan.options).terms.options for size in sizes
    ]
    settled = TournamentTerms(
        policy=POLICY,
        id=id,
        name=one_line(plan.name, _("A tournament's name"), _LONGEST_NAME),
        organiser=organiser,
        game=game.id,
        format=plan.format,
        table_size=plan.table_size,
        options=options[0],
        points=points,
        bye_points=points[plan.table_size][0] if plan.bye_points is None else plan.bye_points,
        max_players=plan.max_players or terms.most_players(plan.format),
        least_seats=least,
        rounds=None if knockout else plan.rounds,
        advance=plan.advance or (plan.table_size // 2 if knockout else None),
        final_table=plan.final_table,
        duplicate=plan.duplicate,
        clock=stored_clock(plan.clock),
        invite_only=plan.invite_only,
        late_joins=not knockout if plan.late_joins is None else plan.late_joins,
        manual_rounds=plan.manual_rounds,
        private=plan.private,
        starts_at=_moment(plan.starts_at) if plan.starts_at else None,
        check_in=plan.check_in,
    )
    terms.check(settled)
    return settled


def require_start_ahead(settings: TournamentTerms, now: int) -> None:
    if settings.starts_at is not None and settings.starts_at < now:
        raise invalid(_("The start time has passed. It is now {now}.").format(now=iso(now)), key="start-time-passed")


def _require_between(name: str, value: float | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise invalid(
            _("`{name}` must be from {least} to {most:,}.").format(name=name, least=least, most=most),
            key="out-of-range",
            argument=Argument(name, least, most),
        )


def _moment(text: str) -> int:
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or moment.year > _LAST_YEAR:
        raise invalid(
            _("Cannot read the start time {text}. Write it with its offset, as 2030-05-04T10:00+09:00.").format(
                text=quoted(text)
            ),
            key="bad-start-time",
        )
    return round(moment.timestamp() * 1000)
