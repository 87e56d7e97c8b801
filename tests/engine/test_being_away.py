import pytest

from games.engine.errors import SeatAway
from games.engine.forced import forced_move
from games.engine.moves import Move
from games.engine.view import view_of
from unoserver.refusals import NotAllowed

PILE = " ".join(f"yellow-{number}" for number in [1, 2, 3, 4, 5, 6, 8, 9] * 2)
DAY = 86_400


def after_three_timeouts(position, absence):
    table = position(["red-1", "blue-1", "green-1"], draw=PILE, absence=absence)
    for _ in range(3):
        assert table.state.seats[table.real[0]].state == "playing"
        table.fire_timer()
        table.move(1, "draw")
        table.move(2, "draw")
    return table


def seconds_left(table):
    return (table.state.turn_deadline - table.now) / 1000


@pytest.mark.parametrize(
    ("absence", "state"), [("bot", "away"), ("resign", "resigned"), ("wait", "playing")]
)
def test_what_three_timeouts_lead_to(position, absence, state):
    table = after_three_timeouts(position, absence)
    assert table.state.seats[table.real[0]].state == state


def test_a_bot_plays_the_seat_until_the_player_says_that_they_are_back(position):
    table = after_three_timeouts(position, "bot")
    seat = table.real[0]
    assert (table.turn, table.state.turn_deadline) == (0, None)
    assert view_of(table.state, seat).me.legal_moves == [Move("come_back")]
    assert Move("draw") in view_of(table.state, seat, for_bot=True).me.legal_moves
    with pytest.raises(SeatAway):
        table.do(seat, Move("draw"), "player")
    for kind in ("resign", "come_back"):
        with pytest.raises(NotAllowed):
            table.do(seat, Move(kind), "bot")

    table.do(seat, Move("come_back"), "player")

    assert (seconds_left(table), table.state.seats[seat].timeouts) == (3 * DAY, 0)
    assert table.refusal(0, "come_back") == "wrong_phase"


def test_a_game_in_which_everyone_is_away_ends(position):
    table = position(["red-1", "blue-1"], draw=PILE, absence="bot")
    for _ in range(6):
        table.fire_timer()
    assert table.state.end_reason == "abandoned"


def go_on_vacation(table, seat, days):
    table.do(table.real[seat], Move("start_vacation", until_ms=table.now + days * DAY * 1000))


def test_a_vacation_stops_the_clock_and_keeps_the_time_that_was_left(position):
    table = position(["red-1", "blue-1"], draw=PILE, vacations=True)
    table.wait(DAY)
    go_on_vacation(table, 0, 10)
    assert seconds_left(table) == 12 * DAY

    assert [event.type for event in table.fire_timer()] == ["vacation_ended"]
    assert seconds_left(table) == 2 * DAY


def test_a_turn_that_begins_on_vacation_waits_and_an_early_return_starts_it(position):
    table = position(["red-1", "blue-1"], draw=PILE, vacations=True)
    go_on_vacation(table, 1, 10)
    table.move(0, "draw")
    assert seconds_left(table) == 13 * DAY
    table.wait(4 * DAY)
    table.move(1, "end_vacation")
    assert seconds_left(table) == 3 * DAY


def test_no_vacation_unless_the_game_permits_it(position):
    with pytest.raises(NotAllowed):
        go_on_vacation(position(["red-1", "blue-1"]), 0, 1)


def test_an_outage_moves_the_deadlines_back_but_by_no_more_than_has_passed(position):
    table = position(["red-1 red-2", "blue-1"], turn_seconds=100, uno_window_seconds=30)
    table.play(0, "red-1")
    table.wait(60)
    with pytest.raises(NotAllowed):
        table.do(0, Move("outage", length_ms=60_001), "system")
    table.do(0, Move("outage", length_ms=50_000), "system")
    assert (seconds_left(table), table.state.uno_window.closes_at - table.now) == (90, 20_000)


@pytest.mark.parametrize(
    ("mode", "hand", "forced"),
    [
        ("off", "blue-1", None),
        ("draw", "blue-1", Move("draw")),
        ("draw", "blue-1 wild-draw4", None),
    ],
)
def test_the_server_draws_only_if_asked_and_if_nothing_can_be_played(position, mode, hand, forced):
    table = position([hand, "blue-2"], draw="red-9")
    table.do(table.real[0], Move("set_forced_moves", mode=mode))
    assert forced_move(table.state) == forced
    if forced:
        table.do(table.real[0], forced, "system")
        assert (table.state.phase, forced_move(table.state)) == ("drawn", None)
    else:
        with pytest.raises(NotAllowed):
            table.do(table.real[0], Move("draw"), "system")


@pytest.mark.parametrize(
    ("mode", "hand", "forced"),
    [
        ("draw", "blue-1", None),
        ("draw_and_accept", "blue-1", Move("accept_draw")),
        ("draw_and_accept", "wild-draw4", None),
    ],
)
def test_the_server_accepts_a_draw_that_cannot_be_passed_on(position, mode, hand, forced):
    table = position(["wild-draw4 blue-3 blue-4", hand], stacking="same")
    table.do(table.real[1], Move("set_forced_moves", mode=mode))
    table.play(0, "wild-draw4", color="red")
    assert forced_move(table.state) == forced
