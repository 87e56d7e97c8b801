import pytest

from games.engine.errors import TimerNotDue
from games.engine.moves import Move
from unoserver.refusals import NotAllowed

HANDS = ["red-1 red-2", "red-3 blue-2", "green-1 green-2"]
PILE = "yellow-2 yellow-3 yellow-4 yellow-5 yellow-6 yellow-7 yellow-8"


@pytest.mark.parametrize("catcher", [1, 2])
def test_a_missed_uno_costs_four_cards_once(position, players, catcher):
    table = position(HANDS, draw=PILE, players=players)
    table.play(0, "red-1")
    before = table.state
    assert table.window == 0

    table.move(catcher, "catch_uno")

    assert (table.card_counts, table.turn, table.window) == ([5, 2, 2], 1, None)
    assert (table.state.turn_id, table.state.turn_deadline) == (
        before.turn_id,
        before.turn_deadline,
    )
    assert table.refusal(1, "catch_uno") == "no_uno_window"


@pytest.mark.parametrize("penalty", [0, 2])
def test_the_penalty_is_an_option(position, penalty):
    table = position(HANDS, draw=PILE, uno_penalty=penalty)
    table.play(0, "red-1")
    table.move(1, "catch_uno")
    assert table.card_counts[0] == 1 + penalty


def test_a_call_with_the_play_or_a_late_one_is_safe(position):
    table = position(HANDS)

    table.play(0, "red-1", uno=True)
    assert table.refusal(1, "catch_uno") == "no_uno_window"
    table.play(1, "red-3")
    table.move(1, "call_uno")
    assert table.refusal(2, "catch_uno") == "no_uno_window"

    assert (table.card_counts, table.turn) == ([1, 1, 2], 2)


def test_a_call_on_an_earlier_play_counts_for_nothing(position):
    table = position(["red-skip red-1 red-2", "blue-1"])
    table.play(0, "red-skip", uno=True)
    table.play(0, "red-1")
    assert (table.window, table.events("uno_called")) == (0, [])


def test_only_the_player_calls_and_only_others_catch(position):
    table = position(HANDS)
    table.play(0, "red-1")
    assert table.refusal(1, "call_uno") == table.refusal(0, "catch_uno") == "no_uno_window"
    assert table.legal_moves(0) == [Move("call_uno")]
    assert table.legal_moves(2) == [Move("catch_uno")]


@pytest.mark.parametrize(
    ("card", "color", "answer"),
    [
        ("red-1", None, ("draw",)),
        ("red-1", None, ("play", "red-3")),
        ("wild-draw4", "red", ("accept_draw",)),
        ("wild-draw4", "red", ("challenge",)),
    ],
)
def test_once_the_next_player_goes_it_is_too_late(position, card, color, answer):
    table = position([f"{card} blue-1", "red-3 blue-2 blue-3", "green-1"], draw=PILE)
    table.play(0, card, color=color)
    table.move(1, *answer)
    assert table.refusal(2, "catch_uno") == "no_uno_window"
    assert table.card_counts[0] == 1


def test_cards_drawn_automatically_leave_the_window_open(position):
    table = position(["red-draw2 red-2", "blue-1", "green-1"], draw=PILE)
    table.play(0, "red-draw2")
    table.move(1, "catch_uno")
    assert table.card_counts == [5, 3, 1]


def test_a_catch_within_the_grace_time_is_listed_but_refused(position):
    table = position(HANDS, draw=PILE, uno_grace_seconds=2)
    table.play(0, "red-1")
    table.wait(1.999)
    assert Move("catch_uno") in table.legal_moves(2)
    assert table.refusal(2, "catch_uno") == "catch_too_early"
    table.wait(0.001)
    table.move(2, "catch_uno")
    assert table.card_counts[0] == 5


@pytest.mark.parametrize(("outcome", "cards"), [("safe", 1), ("penalty", 5)])
def test_the_timer_closes_the_window(position, outcome, cards):
    table = position(HANDS, draw=PILE, uno_window_seconds=1, uno_timeout=outcome)
    table.play(0, "red-1")
    table.wait(0.999)
    with pytest.raises(TimerNotDue):
        table.do(table.real[0], Move("close_uno_window"), "timer")

    table.fire_timer()

    assert (table.card_counts, table.turn, table.window) == ([cards, 2, 2], 1, None)


def test_a_window_that_falls_due_with_the_turn_is_settled_first(position):
    table = position(HANDS, draw=PILE, turn_seconds=5, uno_timeout="penalty")
    table.play(0, "red-1")
    table.wait(5)
    with pytest.raises(NotAllowed):
        table.do(table.real[1], Move("timeout"), "timer")

    table.fire_timer()
    table.fire_timer()

    assert (table.card_counts, table.turn) == ([5, 3, 2], 2)
