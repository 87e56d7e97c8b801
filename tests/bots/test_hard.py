from random import Random

import pytest

from games.bots.easy import BASELINE
from games.bots.hard.turn import HARD
from games.engine.moves import Move
from games.engine.rules import read_rules
from games.engine.view import view_of
from games.simulation.rounds import Player
from games.simulation.series import play_series
from tests.bots.stories import story_of
from tests.support.table import position

LARGE_HAND = " ".join(f"blue-{number}" for number in range(1, 10))


def move_of(table, seat=0, story=None):
    view = view_of(table.state, seat)
    return HARD.take_turn(
        view, view.me, Random(0), story_of(table, seat) if story is None else story
    )


def test_it_keeps_its_wild_for_last_and_calls_uno():
    assert move_of(position(["red-1 wild", "blue-1 blue-2"])) == Move("play", "red-1", uno=True)


def test_it_names_the_color_that_it_holds():
    table = position(["green-2 green-3 green-4", "blue-1 blue-2"], top=None, draw="wild")
    assert move_of(table) == Move("choose_color", color="green")


def test_it_goes_out_in_one_run_against_one_player():
    table = position(["red-skip blue-skip blue-4 red-reverse", "green-1 green-2"])
    while table.state.round == 1:
        table.do(0, move_of(table))
    assert table.state.last_round["winner"] == 0


def test_it_stops_a_player_who_is_about_to_go_out():
    table = position(["red-9 red-draw2 blue-2 blue-5", "blue-1", "green-3 green-4 green-5"])
    assert move_of(table).card == "red-draw2"


@pytest.mark.parametrize(("lacked", "other"), [("red", "green"), ("green", "red")])
def test_it_returns_to_the_color_that_an_opponent_drew_on(lacked, other):
    hands = [f"{lacked}-1 {lacked}-2 {lacked}-5 {other}-5 {lacked}-8 {other}-9", "blue-5"]
    table = position(hands, top=f"{lacked}-7", draw="yellow-3 blue-2 yellow-4")
    table.play(0, f"{lacked}-1")
    table.move(1, "draw")
    table.play(0, f"{lacked}-2")
    table.move(1, "draw")
    table.play(1, "blue-2")
    table.move(0, "draw")
    table.play(1, "blue-5")
    assert move_of(table).card == f"{lacked}-5"


def test_it_bluffs_to_stop_a_last_card():
    table = position(["wild-draw4 red-1 blue-2 blue-5", "green-1"])
    assert move_of(table).card == "wild-draw4"


def test_it_does_not_bluff_without_need():
    table = position(["wild-draw4 red-1 red-2 red-3 blue-2", LARGE_HAND])
    assert move_of(table).card != "wild-draw4"


@pytest.mark.parametrize(
    ("hand", "answer"), [(LARGE_HAND, "challenge"), ("blue-1 blue-2", "accept_draw")]
)
def test_it_challenges_a_person_whose_hand_is_too_large_to_lack_the_color(hand, answer):
    table = position([f"wild-draw4 {hand}", "green-1 green-2 green-3"])
    table.play(0, "wild-draw4", color="blue")
    assert move_of(table, 1) == Move(answer)


def test_it_believes_a_player_who_has_just_drawn_on_the_color():
    table = position([LARGE_HAND, "green-1 green-2 green-3"], top="red-0", draw="wild-draw4")
    table.move(0, "draw")
    table.play(0, "wild-draw4", color="blue")
    assert move_of(table, 1) == Move("accept_draw")
    assert move_of(table, 1, story=[]) == Move("challenge")


def test_it_believes_a_bot_that_never_bluffs():
    table = position(["red-1 green-2 green-3 green-4", f"wild-draw4 {LARGE_HAND}"], bots=["easy"])
    table.play(0, "red-1")
    table.play(1, "wild-draw4", color="blue")
    assert move_of(table) == Move("accept_draw")


def test_it_is_quicker_to_challenge_someone_caught_bluffing():
    table = position(["wild-draw4 blue-1 blue-2 blue-3", "green-1 green-2 green-3"])
    table.play(0, "wild-draw4", color="blue")
    caught = {"type": "challenge_decided", "seat": 1, "target": 0, "reason": "guilty"}
    assert move_of(table, 1) == Move("accept_draw")
    assert move_of(table, 1, [caught, *story_of(table, 1)]) == Move("challenge")


def test_it_stacks_rather_than_draws():
    table = position(["red-draw2 blue-2 blue-3", "green-draw2 red-1 red-2"], stacking="same")
    table.play(0, "red-draw2")
    assert move_of(table, 1) == Move("play", "green-draw2")


def test_it_swaps_a_large_hand_for_the_smallest():
    hands = [f"red-7 {LARGE_HAND}", "green-1 green-2 green-3 green-4 green-5", "green-6 green-8"]
    assert move_of(position(hands, top="red-5", seven_o=True)).swap_with == 2


def test_it_skips_events_that_it_does_not_know():
    table = position(["red-1 red-2 blue-7 wild", "blue-1 blue-2"])
    assert move_of(table, story=[*story_of(table, 0), {"type": "cheered"}]) == move_of(table)


@pytest.mark.thorough
def test_it_beats_baseline():
    players = [Player("hard", HARD), Player("baseline", BASELINE)]
    tally = play_series(players, read_rules({"deck": "classic"}), 400, seed=1, cores=1)
    assert tally.wins[0].mean > 0.6
