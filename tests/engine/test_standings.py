import pytest

from games.engine.moves import Move
from games.engine.standings import places


def placed(table):
    return [places(table.state)[seat] for seat in table.real]


@pytest.mark.parametrize(("version", "wanted"), [(2, [1, 2, 2, 2]), (3, [1, 4, 2, 2])])
def test_the_points_left_in_hand_part_equal_totals(position, version, wanted):
    hands = ["red-1", "wild blue-9", "green-2", "blue-2"]
    table = position(hands, max_rounds=1, version=version)
    table.play(0, "red-1")
    assert placed(table) == wanted


def test_a_better_total_comes_before_a_better_hand(position):
    table = position(["red-1", "wild", "green-2"], scores=[0, 1, 0], max_rounds=1, version=3)
    table.play(0, "red-1")
    assert placed(table) == [1, 2, 3]


def test_partners_are_placed_by_their_sum(position):
    hands = ["red-1", "blue-1", "green-5", "wild", "blue-9", "yellow-4"]
    table = position(hands, partners=True, max_rounds=1, version=3)
    table.play(0, "red-1")
    assert placed(table) == [1, 5, 3, 1, 5, 3]


def test_a_shared_win_stays_shared(position):
    table = position(["red-1", "blue-3", "green-2"], scores=[0, 5, 0], max_rounds=1, version=3)
    table.play(0, "red-1")
    assert placed(table) == [1, 1, 3]


def test_the_hands_of_an_earlier_round_part_nobody(position):
    table = position(["red-1", "wild", "green-2"], version=3)
    table.play(0, "red-1")
    table.do(0, Move("stop"), "system")
    assert placed(table) == [1, 2, 2]
