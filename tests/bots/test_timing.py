import pytest

from games.bots.timing import next_bot
from games.engine.view import view_of
from tests.support.table import position


def upcoming(table):
    """The seat of the next bot to act, and in how many seconds."""
    turn = next_bot(view_of(table.state, None), table.now, patience=10_000)
    return turn and (turn.seat, (turn.due_at - table.now) / 1000)


def test_a_bot_moves_at_once_and_only_on_its_turn():
    table = position(["red-1 red-2 red-3", "blue-1"], bots=["medium"])
    assert upcoming(table) is None
    table.play(0, "red-1")
    assert upcoming(table) == (1, 0)


@pytest.mark.parametrize(
    ("bots", "rules", "acts"),
    [
        (["easy", "easy"], {}, (1, 10)),
        (["easy", "medium"], {}, (2, 10)),
        (["easy", "easy"], {"uno_window_seconds": 4}, (1, 4)),
        (["easy", "easy"], {"uno_grace_seconds": 30}, (1, 10)),
        (["easy", "medium"], {"uno_grace_seconds": 30}, (2, 30)),
    ],
)
def test_a_person_gets_time_to_call(bots, rules, acts):
    table = position(["red-1 red-2", "blue-1", "blue-2"], bots=bots, **rules)
    table.play(0, "red-1")
    assert upcoming(table) == acts
    table.move(0, "call_uno")
    assert upcoming(table) == (1, 0)


@pytest.mark.parametrize(("grace", "wait"), [(0, 10), (30, 40)])
@pytest.mark.parametrize("third", ["easy", "medium"])
def test_a_person_gets_time_to_catch_a_bot(third, grace, wait):
    hands = ["red-1 red-2 red-3", "red-4 red-5", "blue-2"]
    table = position(hands, bots=["easy", third], uno_grace_seconds=grace)
    table.play(0, "red-1")
    table.play(1, "red-4")
    assert upcoming(table) == (2, wait)


@pytest.mark.parametrize("mine", ["red-1 red-1 red-3", "red-1 blue-8 blue-9"])
def test_under_jump_in_a_bot_leaves_a_moment_whether_or_not_a_twin_is_held(mine):
    table = position([mine, "blue-1"], bots=["medium"], jump_in=True)
    table.play(0, "red-1")
    assert upcoming(table) == (1, 2.5)
    view = view_of(table.state, None)
    assert next_bot(view, table.now, patience=0).due_at == table.now
    assert next_bot(view, table.now + 9000, 10_000, table.now).due_at == table.now + 9000


def test_a_bot_does_not_wait_where_nobody_could_jump_in():
    hands = ["wild red-draw2 red-3 red-4", "blue-1"]
    for card, choices in (("wild", {"color": "red"}), ("red-draw2", {})):
        table = position(hands, bots=["medium"], jump_in=True, stacking="same")
        table.play(0, card, **choices)
        assert upcoming(table) == (1, 0)
