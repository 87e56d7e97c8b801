import pytest

from games.engine.cards import COLORS
from games.engine.errors import TimerNotDue
from games.engine.moves import Move
from games.engine.timers import next_timer
from tests.support import table as support
from unoserver.refusals import NotAllowed

PILE = " ".join(f"yellow-{number}" for number in [1, 2, 3, 4, 5, 6, 8, 9] * 2)
DRAW_FOUR = ["wild-draw4 red-1 red-2", "blue-1", "green-1", "green-2"]


@pytest.mark.parametrize("card", ["red-9", "yellow-2"])
def test_a_timeout_draws_one_card_and_looks_the_same_whatever_it_was(position, players, card):
    table = position(["red-1 red-2", "blue-1", "green-1"], draw=card, players=players)
    events = table.fire_timer()

    assert (table.turn, table.card_counts, table.state.top_card) == (1, [3, 1, 1], "red-7")
    assert [event.type for event in events] == ["turn_timed_out", "cards_drawn"]


def test_a_timeout_passes_on_a_drawn_card(position):
    table = position(["red-1", "blue-1"], draw="red-9 red-8")
    table.move(0, "draw")
    table.fire_timer()
    assert (table.turn, table.card_counts) == (1, [2, 1])


def test_a_timeout_accepts_a_waiting_draw(position):
    table = position(DRAW_FOUR, draw=PILE)
    table.play(0, "wild-draw4", color="blue")
    table.fire_timer()
    assert (table.turn, table.card_counts) == (2, [2, 5, 1, 1])


def test_a_timeout_names_a_color_at_random_and_keeps_the_hand(position):
    named = set()
    for seed in range(30):
        table = position(["red-1", "blue-1"], top=None, draw="wild-swap", seed=seed)
        table.fire_timer()
        assert (table.turn, table.state.phase, table.hand(0)) == (0, "play", "red-1")
        assert table.state.turn_deadline > table.now
        named.add(table.state.color)
    assert named == set(COLORS)


def test_no_timeout_comes_early_or_from_a_player(position):
    table = position(["red-1", "blue-1"], turn_seconds=3)
    table.wait(2.999)
    with pytest.raises(TimerNotDue):
        table.do(table.real[0], Move("timeout"), "timer")
    table.wait(1)
    with pytest.raises(NotAllowed):
        table.do(table.real[0], Move("timeout"), "player")


def test_a_late_move_stands_until_the_timer_has_fired(position):
    table = position(["red-1 red-2 red-3", "blue-1"], turn_seconds=3)
    table.wait(60)
    table.play(0, "red-1")
    assert table.state.turn_deadline == table.now + 3000


def test_bots_have_no_deadline():
    table = support.position(["red-1 red-2 red-3", "blue-1"], bots=["easy"])
    table.play(0, "red-1")
    assert next_timer(table.state) is None


def test_the_game_ends_when_everyone_has_timed_out_three_times_running(position):
    table = position(["red-1", "blue-1"], draw=PILE)
    for _ in range(4):
        table.fire_timer()
    table.move(0, "draw")
    for _ in range(5):
        table.fire_timer()
    assert table.state.status == "active"
    table.fire_timer()
    assert (table.state.end_reason, table.winners) == ("abandoned", [])


def test_it_also_ends_when_the_last_one_present_resigns(position):
    table = position(["red-1", "blue-1", "green-1"], draw=PILE)
    for _ in range(3):
        table.move(0, "draw")
        table.fire_timer()
        table.fire_timer()
    table.move(0, "resign")
    assert (table.state.end_reason, table.winners) == ("abandoned", [])


def test_a_resigners_cards_go_under_the_pile_and_the_turn_goes_on(position, players):
    table = position(["red-1 red-2", "blue-1", "blue-2"], draw="red-9 green-1", players=players)
    table.move(0, "draw")
    table.move(0, "resign")

    assert (table.turn, table.state.phase, table.state.drawn_card) == (1, "play", None)
    assert table.state.draw_pile == ("green-1", "red-1", "red-2", "red-9")
    assert table.refusal(0, "resign") == table.refusal(0, "draw") == "not_allowed"


def test_resigning_out_of_turn_leaves_the_turn_alone(position):
    table = position(DRAW_FOUR)
    table.play(0, "wild-draw4", color="blue")
    before = table.state
    table.move(3, "resign")
    assert (table.state.turn_id, table.state.pending) == (before.turn_id, before.pending)


@pytest.mark.parametrize(("resigner", "turn"), [(0, 1), (1, 2)])
def test_a_wild_draw_four_leaves_with_its_player_or_its_target(position, resigner, turn):
    table = position(DRAW_FOUR, draw=PILE)
    table.play(0, "wild-draw4", color="blue")
    table.move(resigner, "resign")

    assert table.refusal(turn, "challenge") == "wrong_phase"
    assert (table.turn, table.state.pending, table.card_counts[turn]) == (turn, None, 1)


def test_the_opening_color_passes_to_the_next_seat(position):
    table = position(["red-1", "red-2", "red-3"], top=None, draw="wild")
    table.move(0, "resign")
    assert (table.turn, table.state.phase) == (1, "choose_color")


def test_a_resigners_window_closes(position):
    table = position(["red-1 red-2", "blue-1", "blue-2"])
    table.play(0, "red-1")
    table.move(0, "resign")
    assert table.refusal(1, "catch_uno") == "no_uno_window"


def test_the_last_player_left_wins_with_the_scores_as_they_stand(position):
    table = position(["red-1", "wild"], scores=[400, 10])
    table.move(0, "resign")
    assert (table.winners, table.scores, table.state.end_reason) == ([1], [400, 10], "last_player")


@pytest.mark.parametrize(("scores", "winners"), [([400, 10, 20], [2]), ([0, 0, 0], [])])
def test_when_only_bots_are_left_the_best_total_wins(scores, winners):
    table = support.position(["red-1", "red-2", "red-3"], scores=scores, bots=["easy"] * 2)
    table.move(0, "resign")
    assert (table.winners, table.state.end_reason) == (winners, "only_bots")
