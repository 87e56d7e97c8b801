"""What a bot is, and the habits that bots share."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from games.engine.cards import COLOR_OF, COLORS, WILD_DRAW_FOUR, Card, holds_color
from games.engine.moves import Move
from games.engine.view import Me, View
from unoserver.reading import Json

# The events of the round so far, as the API shows them to the bot's seat.
Story = Sequence[Json]

# The effects that cost the next player the turn, unless they can stack or challenge.
SKIPPING = ("skip_next", "next_draws", "next_draws_until_color", "draw_two", "draw_four")


class Bot(NamedTuple):
    take_turn: Callable[[View, Me, Random, Story], Move]
    catches: bool
    # Whether it reads the story, which costs the server a query.
    remembers: bool = False


def longest_color(hand: Iterable[Card], random: Random) -> str:
    held = Counter(COLOR_OF.get(card) for card in hand)
    most = max(held[color] for color in COLORS)
    return random.choice([color for color in COLORS if held[color] == most])


def draw_four_is_bluff(view: View, me: Me) -> bool:
    """Say whether a Wild Draw Four would be a bluff. One that is added to a stack never is."""
    return not view.pending_draw and holds_color(me.hand, view.color)


def other_players(view: View, me: Me) -> list[int]:
    """List the other seats still in the game, in the order of play."""
    seats = [*range(me.seat + 1, len(view.seats)), *range(me.seat)]
    playing = [seat for seat in seats if view.seats[seat].state != "resigned"]
    return playing if view.direction == "left" else playing[::-1]


def partner_of(view: View, me: Me) -> int | None:
    return view.rules.partner_of(me.seat, len(view.seats))


def honest_plays(view: View, me: Me) -> list[Move]:
    bluff = WILD_DRAW_FOUR if draw_four_is_bluff(view, me) else None
    return [move for move in me.legal_moves if move.type == "play" and move.card != bluff]


def without_playing(me: Me) -> Move:
    """Draw, pass or accept, whichever the phase allows."""
    return next(move for move in me.legal_moves if move.type in ("draw", "pass", "accept_draw"))


def calling_uno(move: Move, me: Me) -> Move:
    return move._replace(uno=True) if move.type == "play" and len(me.hand) == 2 else move
