"""Free undo, takebacks and rulings, at the edges of their rules."""

import pytest

from domain.game import ALL_SEEING, Viewer
from domain.match import moves, referee, undo
from domain.match.sight import OPEN_SIGHT, shown
from domain.match.terms import Status
from tests.domain.match.table import REFEREE, TOKYO, YOKOHAMA, Table, each_game, refused


def in_first_turn(seats=2, **terms):
    return Table(YOKOHAMA, seats, **terms).play_on(seats)


def until_a_reveal(table):
    while table.play_on(1).match.waiting_for and not table.match.steps[-1].reveals:
        pass
    assert not table.match.over
    return table.match.steps[-1]


@each_game
def test_a_sealed_move_is_retracted_past_the_sealed_moves_of_others(game):
    table, twin = Table(game, 3), Table(game, 3)
    table.play(0)
    for each in (table, twin):
        each.play(1, each.legal(1)[0])

    table.undo(0)

    assert table.match.play == twin.match.play
    assert refused(table.undo, 0).startswith("UNDO_NOT_ALLOWED")


@each_game
def test_n14_a_resignation_leaves_a_sealed_move_open_until_the_last_seat_answers(game):
    table, twin = Table(game, 4), Table(game, 4)
    table.play(0)
    for each in (table, twin):
        each.resign(3)

    table.undo(0)

    assert table.match.play == twin.match.play
    table.play(0)
    table.play(1)
    table.resign(2)
    assert refused(table.undo, 1).startswith("UNDO_NOT_ALLOWED")


def test_an_open_move_is_not_undone_past_a_resignation():
    table = in_first_turn(3)
    seat = table.turn
    table.play(seat, YOKOHAMA.default_move(table.match.play, seat))
    assert table.turn == seat and undo.can_undo(table.match, seat)

    table.resign((seat + 1) % 3)

    assert "Another seat has acted" in refused(table.undo, seat)


@each_game
@pytest.mark.parametrize("seat", [0, 1])
def test_no_sealed_move_is_retracted_once_the_last_one_is_in(game, seat):
    table = Table(game)
    table.play(0)
    table.play(1)

    assert not undo.can_undo(table.match, seat)
    assert refused(table.undo, seat).startswith("UNDO_NOT_ALLOWED")


def test_a_yokohama_turn_is_undone_step_by_step_until_the_next_seat_acts():
    table = in_first_turn()
    seat, states = table.turn, []
    while table.turn == seat:
        states.append(table.match.play)
        table.play(seat, YOKOHAMA.default_move(table.match.play, seat))
    assert len(states) > 1

    for state in reversed(states):
        table.undo(seat)
        assert table.match.play == state
    table.play_turn()
    table.play()
    assert "Another seat has acted" in refused(table.undo, seat)


def test_undo_stops_at_the_last_card_drawn():
    table = Table(YOKOHAMA, options={"maxRounds": 40})
    step = until_a_reveal(table)
    seat = table.match.entries[step.first - 1].seat
    drawn = table.match.play
    table.play(seat)

    table.undo(seat)

    assert table.match.play == drawn
    assert "revealed" in refused(table.undo, seat)


def test_a_rivals_move_that_was_seen_and_undone_still_stops_an_undo():
    table = in_first_turn()
    seat = table.turn
    table.play_turn()
    table.play(1 - seat)
    table.undo(1 - seat)

    assert "was seen" in refused(table.undo, seat)


def test_a_card_that_was_seen_and_rolled_back_still_stops_an_undo():
    table = Table(TOKYO)
    table.play(0)
    version = table.match.version
    table.play(1)
    table.do(REFEREE, referee.roll_back, version, "Seat 1 misclicked")

    assert "was seen" in refused(table.undo, 0)


@each_game
def test_a_rollback_across_a_reveal_is_marked_and_meets_the_same_cards(game):
    table = Table(game, options={"maxRounds": 40} if game is YOKOHAMA else None)
    step = until_a_reveal(table)
    seen, entry = table.view(ALL_SEEING), table.match.entries[step.first - 1]

    table.do(REFEREE, referee.roll_back, step.first, "In the middle of the move")

    undone = table.match.entries[-1].event
    assert undone.across_reveal and undone.versions == tuple(range(step.first, step.last + 1))
    assert table.view(ALL_SEEING) != seen
    table.play(entry.seat, entry.move)
    assert table.view(ALL_SEEING) == seen


def test_other_moves_after_a_rollback_meet_the_same_cards_too():
    def cards(table):
        standing = (entry for entry in table.match.entries if entry.version not in table.match.cancelled)
        return [entry.event.cards for entry in standing if entry.event.topic == "TurnRevealed"]

    table = Table(TOKYO).play_on()
    first = cards(table)
    table.do(REFEREE, referee.roll_back, 0, "From the top")

    assert cards(table.play_on()) == first
    assert table.match.exposed and not table.match.entries[-1].event.rated


@each_game
@pytest.mark.parametrize(("actor", "command"), [(REFEREE, referee.roll_back), ("p0", undo.request_takeback)])
def test_play_never_goes_back_into_what_was_undone(game, actor, command):
    table = Table(game)
    assert refused(table.do, actor, command, 0, "Why").endswith("there is no move after it.")
    kept = table.play_on(2).match.version
    abandoned = table.play_on(2).match.version
    table.play_on(2).do(REFEREE, referee.roll_back, kept, "A dispute")
    rolled_back = table.match.version
    table.play()

    assert refused(table.do, actor, command, abandoned, "Why").endswith(
        f"Name one before {kept + 1}, or one from {rolled_back} on."
    )
    assert refused(table.do, actor, command, table.match.version, "Why").endswith(f"Name one before {rolled_back + 1}.")
    table.do(actor, command, rolled_back, "Why")


@each_game
def test_a_takeback_reaches_a_move_that_follows_a_rivals_retracted_one(game):
    table = Table(game, 3)
    start = table.match.play
    table.play(0)
    table.play(1)
    table.undo(0)

    table.do("p1", undo.request_takeback, None, None)
    for other in ("p0", "p2"):
        table.do(other, undo.answer_takeback, True)

    assert table.match.play == start


def test_the_log_tells_a_withdrawn_takeback_from_a_declined_one():
    table = Table(TOKYO).play_on(2)
    for asker in ("p0", "p1"):
        table.do(asker, undo.request_takeback, None, None)
        table.do("p0", undo.answer_takeback, False)

    texts = [shown(table.match, entry, OPEN_SIGHT, str).text for entry in table.match.entries[-3::2]]

    assert texts == ["p0 withdraws the takeback.", "p0 declines the takeback."]


@each_game
def test_a_takeback_waits_for_every_seat_still_playing(game):
    table = Table(game, 4).play_on(4)
    table.resign(3)
    before, version = table.match.play, table.match.version
    table.play_on(5)
    table.do("p0", undo.request_takeback, version, None)
    table.do("p1", undo.answer_takeback, True)
    assert table.match.play != before
    assert "already agreed" in refused(table.do, "p1", undo.answer_takeback, True)
    assert "already waiting" in refused(table.do, "p1", undo.request_takeback, version, None)

    table.do("p2", undo.answer_takeback, True)

    assert table.match.play == before and table.match.takeback is None
    table.play()
    assert "Only a referee" in refused(table.do, "p0", undo.request_takeback, 0, None)


@each_game
def test_a_result_set_by_mistake_is_rolled_back_with_no_move_lost(game):
    table = Table(game).play_on(5)
    before, version = table.match.play, table.match.version
    for reason in ("Wrong table", "Still the wrong table"):
        table.do(REFEREE, referee.set_result, [referee.Placing(0, 1), referee.Placing(1, 2)], reason)
    assert f"had ended. Name one before {version + 1}" in refused(
        table.do, REFEREE, referee.roll_back, version + 1, "Halfway"
    )

    table.do(REFEREE, referee.roll_back, version, "Play on")

    assert (table.match.status, table.match.play, table.match.result) == (Status.ACTIVE, before, None)
    assert table.match.cancelled == {version + 1, version + 2}


@pytest.mark.parametrize("terms", [{"tournament": "cup"}, {"shared_deal": True}])
def test_a_finished_tournament_table_can_only_have_its_result_set(terms):
    table = Table(TOKYO, **terms).play_on(4)
    table.resign(0)

    assert "only have its result set" in refused(table.do, REFEREE, referee.roll_back, 0, "Again")
    for ruling in (referee.abort, referee.pause, referee.resume):
        assert refused(table.do, REFEREE, ruling, "Why not").startswith("WRONG_STATUS")
    table.do(REFEREE, referee.set_result, [referee.Placing(0, 1, 500), referee.Placing(1, 1)], "A draw")
    first, second = table.match.result.standings
    assert (first.rank, second.rank, first.score) == (1, 1, 500)
    assert sum(line.points for line in first.breakdown) == 500


@each_game
@pytest.mark.parametrize("seed", range(3))
def test_a_preview_is_the_same_whatever_the_rival_has_sealed(game, seed):
    start = Table(game, seed=seed)
    previews = []
    for sealed in start.legal(1):
        table = Table(game, seed=seed)
        table.play(1, sealed)
        states = [moves.preview(table.match, 0, move) for move in table.legal(0)]
        assert all(game.to_act(state) == () for state in states), "the turn was resolved"
        previews.append([(game.view(state, Viewer(0)), game.scores(state)) for state in states])

    assert len(previews) > 1 and all(each == previews[0] for each in previews)


def test_a_yokohama_preview_is_the_move_itself_short_of_the_cards():
    table, reveals = Table(YOKOHAMA, options={"maxRounds": 12}).play_on(2), 0
    while table.match.waiting_for:
        seat, before = table.turn, table.match.play
        move = table.random.choice(table.legal(seat))
        previewed = moves.preview(table.match, seat, move)
        table.play(seat, move)
        assert (previewed.orders, previewed.technologies) == (before.orders, before.technologies)
        if table.match.steps[-1].reveals:
            reveals += 1
            assert previewed.players == table.match.play.players
        else:
            assert previewed == table.match.play
    assert reveals
