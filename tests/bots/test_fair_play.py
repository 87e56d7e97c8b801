from random import Random

import pytest

from games.bots.roster import BOTS, choose_move
from games.engine.cards import in_order
from games.engine.view import view_of
from games.simulation.rounds import as_seen_by
from tests.bots.stories import bot_game, events_of_round, story_of
from tests.support.table import position


def with_other_secrets(game, viewer, random):
    """The view and story, had the cards that `viewer` may not see lain otherwise."""
    table = game.state.copy()
    others = [seat for number, seat in enumerate(table.seats) if number != viewer]
    hidden = [*table.draw_pile, *(card for seat in others for card in seat.hand)]
    random.shuffle(hidden)
    story = []
    for event in events_of_round(game):
        secrets = {seat: {"cards": hidden[: event.public["count"]]} for seat in event.private}
        own = {seat: seen for seat, seen in event.private.items() if seat == viewer}
        story.append(as_seen_by(viewer, event._replace(private={**secrets, **own})))
    for seat in others:
        seat.hand = in_order(hidden.pop() for _ in seat.hand)
    table.draw_pile = tuple(hidden)
    if table.pending:
        table.pending = table.pending._replace(hand=table.seats[table.pending.seat].hand)
    return view_of(table, viewer), story


@pytest.mark.thorough
@pytest.mark.parametrize("bot", BOTS)
def test_a_move_does_not_change_when_hidden_cards_do(bot):
    for seed in range(12):
        for game in bot_game(seed, [bot], most_moves=50):
            seat = game.state.turn
            made = choose_move(bot, view_of(game.state, seat), Random(seed), story_of(game, seat))
            view, story = with_other_secrets(game, seat, Random(seed))
            assert choose_move(bot, view, Random(seed), story) == made


def test_hard_answers_a_bluff_as_it_answers_an_honest_card():
    def answer(held):
        table = position([f"wild-draw4 {held} blue-2 blue-3", "green-1 green-2 green-3"])
        table.play(0, "wild-draw4", color="blue")
        return choose_move("hard", view_of(table.state, 1), Random(0), story_of(table, 1))

    assert answer("red-1") == answer("yellow-1")
