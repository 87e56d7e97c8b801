"""Places and wins at a table where someone was absent."""

import pytest

from games.tournaments.scoring import winners_of, with_absent_last


@pytest.mark.parametrize(
    ("in_game", "won", "absent", "places", "winners"),
    [
        ([1, 2, 3], {0}, {0}, [3, 1, 2], {1}),
        ([1, 1], set(), {1}, [1, 2], {0}),
        ([1, 2, 2], {0}, {0}, [3, 1, 1], set()),
        ([3, 1, 2], {1}, {0, 2}, [2, 1, 2], {1}),
        ([1, 2], {0}, {0, 1}, [1, 1], set()),
        ([2, 1], set(), set(), [2, 1], set()),
    ],
)
def test_the_absent_take_no_place_and_no_win_from_those_who_came(
    in_game, won, absent, places, winners
):
    assert with_absent_last(in_game, absent) == places
    assert winners_of(won, places, absent) == winners
