"""Who may act as the host, when that is not seat 0."""

import pytest

from games.engine.moves import Move
from tests.support.table import Game
from unoserver.refusals import NotAllowed


@pytest.mark.parametrize("move", [Move("cancel"), Move("start"), Move("add_bot", bot="easy")])
@pytest.mark.parametrize("by", ["player", "system"])
@pytest.mark.parametrize("hosted_by", ["seat", "organiser", "nobody"])
def test_a_hosts_move_is_seat_zeros_or_the_organisers_or_nobodys(hosted_by, by, move):
    game = Game(version=3, join=False, seats=4, hosted_by=hosted_by)
    while len(game.state.people) < 2:
        game.do(len(game.state.people), Move("join"))
    if (hosted_by, by) in (("seat", "player"), ("organiser", "system")):
        assert game.do(0, move, by)
    else:
        with pytest.raises(NotAllowed):
            game.do(0, move, by)


@pytest.mark.parametrize("hosted_by", ["seat", "organiser"])
def test_the_server_seats_and_unseats_nobody_where_there_is_a_host(hosted_by):
    game = Game(version=3, join=False, seats=4, hosted_by=hosted_by)
    game.do(seat := len(game.state.people), Move("join"))
    for command in ((seat + 1, Move("join")), (seat, Move("leave"))):
        with pytest.raises(NotAllowed):
            game.do(*command, "system")
