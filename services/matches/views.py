"""Builds what each viewer sees of one version of a match, from permitted fields only."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from domain.game import Result
from domain.language import current_language
from domain.match import calls, undo
from domain.match.events import MatchFinished
from domain.match.rating import unrated_text
from domain.match.result_lines import shown_result
from domain.match.sentences import end_sentence
from domain.match.sight import Sight, named_moves, veiled
from domain.match.state import MatchState
from domain.match.terms import Status, clock_rule
from services.ambient import iso
from services.matches.quotas import rulings_within_limit
from services.matches.shapes import ForkOrigin, Match, MatchCall, MatchChallenge, Seat, Takeback, You
from services.matches.visibility import invite_code
from services.players.names import Player, with_translated_names
from services.signing.signer import Signer


class Cast:
    """What a move leaves alone: a match's terms and its people. It serves every version that has the same."""

    __slots__ = ("_referees", "_seats", "_terms", "erasures", "outline", "players")

    def __init__(self, match: MatchState, players: Mapping[str, Player], erasures: int) -> None:
        self._terms, self._seats, self._referees = match.terms, match.seats, match.referees
        self.players = players
        self.erasures = erasures
        """`Names.erasures` when the players' names were last checked."""
        self.outline = _outline(match)

    def is_of(self, match: MatchState) -> bool:
        return match.terms is self._terms and match.seats is self._seats and match.referees is self._referees

    def name(self, player: str) -> str:
        """In the current language."""
        return with_translated_names({player: self.players[player]})[player].name


class Views:
    """The views of one version of a match, each built when it is first needed."""

    __slots__ = ("_common", "_key", "_signer", "by_sight", "cast", "head", "version", "with_presence")

    def __init__(self, match: MatchState, cast: Cast, signer: Signer) -> None:
        self._signer = signer
        self._key = signer.key.id if _everyone_gets_a_receipt(match) else None
        self.head = match.head
        self.version = match.version
        self.cast = cast
        self.by_sight: dict[tuple[Sight, str], Match] = {}
        """By sight and language."""
        self.with_presence: dict[tuple[Sight, str, frozenset[str]], Match] = {}
        self._common: dict[tuple[bool, str], Match] = {}

    def are_of(self, match: MatchState) -> bool:
        """False for another version, and once the key that signs their receipt has been rotated out."""
        return self.head == match.head and (self._key is None or self._key == self._signer.key.id)

    def build(self, match: MatchState, sight: Sight) -> Match:
        """The view in the current language. It is kept in `by_sight`."""
        shows, seat = match.started and not sight.blind, sight.viewer.seat
        language = current_language()
        common = self._common.get((shows, language))
        if common is None:
            common = self._common[shows, language] = self._with_receipts(_common(match, shows, self.cast), match)
        view = self.by_sight[sight, language] = replace(
            common,
            you=None if seat is None else _you(match, seat, self.cast.name),
            view=match.game.view(match.play, sight.viewer) if shows else None,
            seed=match.secret.seed if sight.opened else None,
            rulings=rulings_within_limit(match) if sight.referee else (),
        )
        return view

    def _with_receipts(self, view: Match, match: MatchState) -> Match:
        if self._key is None:
            return view
        signer = self._signer
        return replace(view, signed_receipt=signer.receipt(match), table_receipt=signer.table_receipt(match))


def _seats(match: MatchState, scored: bool, players: Mapping[str, Player]) -> tuple[Seat, ...]:
    scores = match.game.scores(match.play) if scored else None
    waiting_for, seats = match.waiting_for, []
    for index, occupant in enumerate(match.seats):
        deadline = match.deadline(index) if match.clocks else None
        entropy_hash = occupant.entropy_hash or None if occupant else None
        seats.append(
            Seat(
                index=index,
                player=players[occupant.player] if occupant else None,
                to_act=index in waiting_for,
                bot=match.bot_at(index),
                resigned=index in match.resigned,
                score=scores[index] if scores else None,
                deadline=None if deadline is None else iso(deadline),
                seconds_left=match.clocks[index].left / 1000 if match.clocks else None,
                kept_for=players[match.kept[index]] if index in match.kept else None,
                left_reason=match.left_reason(index),
                entropy_hash=entropy_hash,
                revealed=index in match.revealed if entropy_hash else None,
            )
        )
    return tuple(seats)


def _you(match: MatchState, seat: int, name_of: Callable[[str], str]) -> You:
    decision = None if seat in match.taken_over else match.decision(seat)
    legal = named_moves(match, match.game.legal_moves(match.play, seat), name_of) if decision else ()
    return You(seat, decision, legal, undo.can_undo(match, seat), calls.can_call(match, seat))


def _result(match: MatchState, shows: bool) -> Result | None:
    ending = match.entries[match.endings[-1] - 1].event if match.result else None
    if not isinstance(ending, MatchFinished):
        return None
    result = shown_result(match.game, ending, keyed=True)
    return result if shows else veiled(result)


def _challenge(match: MatchState) -> MatchChallenge | None:
    day, ends_at = match.terms.challenge, match.terms.release_at
    if day is None or ends_at is None:
        return None
    dropped = match.entries[match.endings[0] - 1].at >= ends_at if match.endings else match.released
    return MatchChallenge(day, iso(ends_at), dropped)


def _everyone_gets_a_receipt(match: MatchState) -> bool:
    """Before anyone reveals, each needs a receipt that covers the hashes of those who joined later."""
    return match.over or (match.terms.fair_deal and not match.started)


def _outline(match: MatchState) -> Match:
    """The fields that are fixed when a match is created. The others are blank."""
    terms = match.terms
    return Match(
        id=terms.id,
        game=terms.game,
        options=terms.options,
        scripted=terms.scripted,
        private=terms.private,
        invite_code=invite_code(match) if terms.private else None,
        takebacks=terms.takebacks,
        clock=clock_rule(terms.clock),
        tournament_id=terms.tournament,
        forked_from=ForkOrigin(terms.fork.match, terms.fork.version) if terms.fork else None,
        created_at=iso(match.entries[0].at),
        commitment=terms.commitment,
        rematch_of=terms.rematch_of,
        quick=terms.quick,
        fair_deal=terms.fair_deal,
        reveal_seconds=terms.reveal_seconds or None,
        status=Status.OPEN,
        version=0,
        rules_version=0,
        seats=(),
        referees=(),
        rated=False,
        exposed=False,
        paused=False,
        you=None,
        view=None,
        result=None,
        takeback=None,
        seed=None,
        receipt=None,
    )


def _common(match: MatchState, shows: bool, cast: Cast) -> Match:
    """The part that is the same for every viewer."""
    players = with_translated_names(cast.players)
    asked, unrated, reveal_by = match.takeback, match.unrated_reason, match.reveal_deadline
    common = replace(
        cast.outline,
        status=match.status,
        version=match.version,
        rules_version=match.rules_version,
        seats=_seats(match, shows, players),
        referees=tuple([players[id] for id in match.referees]) if match.referees else (),
        declined=tuple([players[id] for id in match.declined]) if match.declined else (),
        calls=tuple([MatchCall(seat, iso(at)) for seat, at in match.calls.items()]) if match.calls else (),
        rated=unrated is None,
        unrated_reason=unrated,
        unrated_text=unrated_text(unrated),
        exposed=match.exposed,
        paused=match.paused,
        takeback=Takeback(asked.seat, asked.to_version, asked.reason, undo.yet_to_accept(match)) if asked else None,
        reveal_by=None if reveal_by is None else iso(reveal_by),
        challenge=_challenge(match),
    )
    if not match.endings:
        return common
    return replace(
        common,
        result=_result(match, shows),
        receipt=match.head if match.over else None,
        end_reason=match.end_reason,
        end_text=end_sentence(match, lambda id: players[id].name),
    )
