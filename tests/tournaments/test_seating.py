"""Seating and scoring, which need no database."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.tournaments.scoring import MEAN, WHOLE, Played, points_of, share_for, standings
from games.tournaments.seating import seat, table_sizes


def season(people, size, rounds, seed, apart=()):
    past = []
    for number in range(rounds):
        past.append(seat(range(people), size, past, apart, f"{seed} {number}"))
        assert sorted(it for table in past[-1] for it in table) == list(range(people))
    return past


def meetings(past):
    tables = (sorted(table) for tables in past for table in tables)
    return Counter(pair for table in tables for pair in combinations(table, 2))


@pytest.mark.parametrize(
    ("people", "size", "sizes"),
    [(13, 4, [4, 3, 3, 3]), (5, 2, [2, 2, 1]), (4, 3, [2, 2]), (11, 10, [6, 5]), (2, 10, [2])],
)
def test_a_round_has_the_fewest_tables_and_even_ones(people, size, sizes):
    assert [len(it) for it in season(people, size, 1, "")[0]] == sizes


def test_only_an_odd_number_at_tables_of_two_leaves_a_bye():
    cases = [(people, size) for people in range(2, 60) for size in range(2, 11)]
    assert [it for it in cases if 1 in table_sizes(*it)] == [(it, 2) for it in range(3, 60, 2)]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("people", "most"), [(13, 2), (32, 1)])
def test_five_rounds_at_tables_of_four_repeat_few_pairs(people, most, seed):
    assert max(meetings(season(people, 4, 5, seed)).values()) <= most


def test_the_seed_alone_decides():
    assert season(20, 4, 3, "a") == season(20, 4, 3, "a") != season(20, 4, 3, "b")


def test_nobody_has_a_second_bye_before_all_have_had_one():
    # Not even to part two people.
    byes = [
        tables[-1][0] for tables in season(5, 2, 10, "", apart=[(0, 1), (0, 2), (0, 3), (0, 4)])
    ]
    assert sorted(byes[:5]) == sorted(byes[5:]) == list(range(5))


def test_small_tables_are_shared_out_where_that_repeats_no_pair():
    past = season(39, 4, 4, "")
    small = Counter(it for tables in past for table in tables if len(table) == 3 for it in table)
    assert max(small.values()) == max(meetings(past).values()) == 1


def test_a_block_weighs_more_than_any_repeat():
    met = meetings(season(6, 3, 12, "", apart=[(0, 1), (3, 2)]))
    assert met[0, 1] == met[2, 3] == 0
    assert meetings(season(3, 3, 1, "", apart=[(0, 1)]))[0, 1] == 1


@pytest.mark.parametrize(
    ("places", "points"),
    [([1, 2], [100, 0]), ([1, 2, 2], [100, 25, 25]), ([2, 1, 4, 3], [200 / 3, 100, 0, 100 / 3])],
)
def test_points_are_the_share_of_the_others_who_were_beaten(places, points):
    assert [points_of(share_for(it, places)) for it in places] == points


def test_a_table_of_any_size_gives_a_mean_of_fifty():
    random = Random(1)
    for size in [*range(2, 11)] * 20:
        places = random.choices(range(size), k=size)
        assert sum(share_for(it, places) for it in places) == MEAN * size


def test_ties_go_by_wins_and_then_by_the_opponents_points():
    def duel(table, winner, loser):
        return [Played(winner, table, WHOLE, True), Played(loser, table, 0, False)]

    byes = [Played(5, "bye", MEAN, False), Played(5, "another", MEAN, False)]
    results = [*duel("a", 1, 2), *duel("b", 3, 4), *duel("c", 2, 4), *byes]
    assert standings(range(1, 8), results, {}) == {
        1: (1, 100, 1, 100),
        2: (2, 100, 1, 50),
        3: (3, 100, 1, 0),
        5: (4, 100, 0, 0),
        4: (5, 0, 0, 100),
        6: (6, 0, 0, 0),
        7: (6, 0, 0, 0),
    }
    after_final = standings(range(1, 6), results, {3: 1, 2: 2, 1: 2})
    assert [after_final[it].rank for it in range(1, 6)] == [2, 3, 1, 5, 4]
