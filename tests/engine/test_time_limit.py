import pytest

from games.engine.errors import TimerNotDue
from games.engine.moves import Move
from tests.support.table import START
from unoserver.refusals import NotAllowed

LIMIT = {"time_limit_seconds": 60}


def test_the_fewest_points_win_the_round_which_is_scored_as_usual(position):
    table = position(["wild", "blue-1 blue-2 blue-3", "green-9"], **LIMIT)
    table.fire_timer()
    assert (table.now - START, table.scores, table.winners) == (60_000, [0, 59, 0], [1])
    assert table.state.end_reason == table.state.last_round["reason"] == "time_limit"


def test_it_is_the_reason_even_in_the_last_round_or_at_the_target(position):
    table = position(["wild", "blue-1"], max_rounds=1, target_score=5, **LIMIT)
    table.fire_timer()
    assert table.state.end_reason == "time_limit"


@pytest.mark.parametrize(("scores", "winners"), [(None, []), ([0, 0, 4], [2])])
def test_nobody_wins_the_round_on_a_tie_and_the_best_total_wins_the_game(position, scores, winners):
    table = position(["red-1", "blue-1", "green-9"], scores=scores, **LIMIT)
    table.fire_timer()
    assert (table.state.last_round["winner"], table.winners) == (None, winners)


def test_the_empty_hand_of_someone_who_resigned_does_not_win(position):
    table = position(["red-5", "blue-1", "green-9"], **LIMIT)
    table.move(1, "resign")
    table.fire_timer()
    assert table.winners == [0]


@pytest.mark.parametrize(("away", "winners"), [(0, [1]), (1, [0])])
def test_before_version_3_a_vacation_leaves_it_and_cannot_win_by_it(position, away, winners):
    table = position(["red-1", "blue-2", "green-9"], scores=[99, 0, 0], vacations=True, **LIMIT)
    table.do(table.real[away], Move("start_vacation", until_ms=START + 10**9))
    table.fire_timer()
    assert (table.now - START, table.winners) == (60_000, winners)


def test_nor_can_it_win_through_its_partner(position):
    hands = ["red-9", "blue-5", "green-1", "blue-6"]
    table = position(hands, partners=True, vacations=True, **LIMIT)
    table.do(table.real[0], Move("start_vacation", until_ms=START + 10**9))
    table.fire_timer()
    assert table.winners == [1, 3]


def on_vacation(position, seat, seconds):
    hands = ["red-1 red-2 red-3", "blue-9", "green-9"]
    table = position(hands, draw="yellow-1 yellow-2", vacations=True, version=3, **LIMIT)
    table.wait(10)
    table.do(table.real[seat], Move("start_vacation", until_ms=table.now + seconds * 1000))
    return table


def seconds_left(table):
    return (table.state.ends_at - table.now) / 1000


def test_a_vacation_that_holds_up_the_turn_moves_it_and_costs_no_game(position):
    table = on_vacation(position, 0, 1000)
    assert [event.type for event in table.fire_timer()] == ["vacation_ended"]
    assert seconds_left(table) == 50
    table.fire_timer()
    assert (table.state.end_reason, table.winners) == ("time_limit", [0])


@pytest.mark.parametrize("move", [("end_vacation",), ("play", "red-1"), ("resign",)])
def test_it_runs_again_as_soon_as_the_turn_is_not_held_up(position, move):
    table = on_vacation(position, 0, 1000)
    table.wait(400)
    table.move(0, *move)
    assert seconds_left(table) == 50


def test_a_vacation_moves_it_only_from_when_the_turn_comes(position):
    table = on_vacation(position, 1, 1000)
    table.wait(20)
    assert seconds_left(table) == 30
    table.play(0, "red-1")
    assert seconds_left(table) == 980 + 30


def test_time_on_vacation_is_not_taken_for_an_outage_that_was_made_up(position):
    table = on_vacation(position, 0, 1000)
    table.do(0, Move("extend_time_limit", length_ms=10_000), "system")
    assert seconds_left(table) == 1000 + 60


def test_it_still_follows_the_vacation_when_the_clock_is_set_back(position):
    table = on_vacation(position, 0, 1000)
    table.wait(-3600)
    table.do(0, Move("clock_set_back", length_ms=3_600_000), "system")
    table.fire_timer()
    assert seconds_left(table) == 50


def test_it_cannot_come_early_and_no_more_time_is_given_back_than_has_passed(position):
    table = position(["red-1", "blue-2"], **LIMIT)
    table.wait(59)
    with pytest.raises(TimerNotDue):
        table.do(0, Move("time_limit"), "timer")
    table.do(0, Move("outage", length_ms=50_000), "system")
    with pytest.raises(NotAllowed):
        table.do(0, Move("extend_time_limit", length_ms=9001), "system")
    table.do(0, Move("extend_time_limit", length_ms=9000), "system")
    assert table.state.ends_at - START == 119_000


def test_it_follows_a_clock_that_is_set_back(position):
    table = position(["red-1", "blue-2"], **LIMIT)
    table.wait(-3600)
    table.do(0, Move("clock_set_back", length_ms=3_600_000), "system")
    assert table.state.ends_at == table.now + 60_000
