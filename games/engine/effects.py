"""What a card does once it is played. Each effect leaves the turn with whoever goes next."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine.cards import COLOR_OF
from games.engine.deck import Effect
from games.engine.hands import pass_hands, shuffle_hands, swap_hands
from games.engine.piles import draw, draw_until
from games.engine.step import Step
from games.engine.table import PendingDraw
from games.engine.turns import begin_turn, end_turn, skip
from games.engine.words import Color


class Play(NamedTuple):
    seat: int
    effect: Effect
    swap_with: int | None
    previous_color: Color | None

    @property
    def moves_hands(self) -> bool:
        swaps = self.effect.name == "swap_hands" and self.swap_with != self.seat
        return swaps or self.effect.name in ("shuffle_hands", "pass_hands")


def take_effect(step: Step, play: Play) -> None:
    _force_draws(step, play)
    _AFTER_DRAWS[play.effect.name](step, play)


def take_final_effect(step: Step, play: Play) -> None:
    """Carry out a last card's effect: only the drawing, which cannot be challenged."""
    if play.effect.name in ("draw_two", "draw_four"):
        play = play._replace(effect=Effect("next_draws", _stacked(step, play)))
    _force_draws(step, play)


def _stacked(step: Step, play: Play) -> int:
    return play.effect.cards + (step.table.pending.cards if step.table.pending else 0)


def _force_draws(step: Step, play: Play) -> None:
    table = step.table
    match play.effect.name:
        case "next_draws":
            draw(step, table.after(play.seat), play.effect.cards, "card_effect")
        case "next_draws_until_color":
            target, color = table.after(play.seat), table.color
            draw_until(step, target, lambda card: COLOR_OF.get(card) == color, "card_effect")
        case "others_draw":
            for seat in table.around_from(play.seat)[:-1]:
                draw(step, seat, play.effect.cards, "card_effect")


def _go_on(step: Step, play: Play) -> None:
    end_turn(step.table)


def _skip_next(step: Step, play: Play) -> None:
    skip(step, step.table.after(play.seat))


def _extra_turn(step: Step, play: Play) -> None:
    step.tell("extra_turn", seat=play.seat)
    begin_turn(step.table, play.seat)


def _reverse(step: Step, play: Play) -> None:
    table = step.table
    table.direction = "right" if table.direction == "left" else "left"
    step.tell("direction_changed", direction=table.direction)
    if len(table.players) == 2 and table.rules.two_player_reverse_skips:
        _skip_next(step, play)
    else:
        end_turn(table)


def _await_answer(step: Step, play: Play) -> None:
    table = step.table
    hand, target = table.seats[play.seat].hand, table.after(play.seat)
    may_be_bluff = play.effect.name == "draw_four" and not (
        table.pending or table.rules.no_bluffing
    )
    table.pending = PendingDraw(
        _stacked(step, play), play.seat, play.previous_color, hand, challengeable=may_be_bluff
    )
    step.tell("draw_pending", seat=target, count=table.pending.cards)
    begin_turn(table, target, "answer_draw")


def _swap_hands(step: Step, play: Play) -> None:
    assert play.swap_with is not None
    swap_hands(step, play.seat, play.swap_with)
    end_turn(step.table)


def _shuffle_hands(step: Step, play: Play) -> None:
    shuffle_hands(step, play.seat)
    end_turn(step.table)


def _pass_hands(step: Step, play: Play) -> None:
    pass_hands(step, play.seat)
    end_turn(step.table)


_AFTER_DRAWS: dict[str, Callable[[Step, Play], None]] = {
    "none": _go_on,
    "others_draw": _go_on,
    "skip_next": _skip_next,
    "next_draws": _skip_next,
    "next_draws_until_color": _skip_next,
    "extra_turn": _extra_turn,
    "reverse": _reverse,
    "draw_two": _await_answer,
    "draw_four": _await_answer,
    "swap_hands": _swap_hands,
    "pass_hands": _pass_hands,
    "shuffle_hands": _shuffle_hands,
}
