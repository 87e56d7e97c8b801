"""When the server moves for a seat. It waits only where a person might act out of turn."""

from typing import NamedTuple

from games.bots.roster import BOTS
from games.engine.cards import is_wild
from games.engine.view import View

STAND_IN = "medium"
JUMP_IN_MS = 2500


class BotTurn(NamedTuple):
    due_at: int
    seat: int
    bot: str


def next_bot(view: View, now: int, patience: int, turn_began: int | None = None) -> BotTurn | None:
    """Say which bot moves next, and when.

    `view` is a spectator's, and `patience` is how long people get to use a window.
    """
    if view.turn is None:
        return None
    bots = {
        number: seat.bot or STAND_IN
        for number, seat in enumerate(view.seats)
        if seat.state == "away" or (seat.bot and seat.state == "playing")
    }
    due_at = once_people_have_had_time(view, now, patience, turn_began)
    if window := view.uno_window:
        for seat, bot in bots.items():
            if BOTS[bot].catches and _is_opponent(view, seat, window.seat):
                return BotTurn(max(due_at, window.catchable_at), seat, bot)
    return BotTurn(due_at, view.turn, bots[view.turn]) if view.turn in bots else None


def once_people_have_had_time(
    view: View, now: int, patience: int, turn_began: int | None = None
) -> int:
    due_at = _after_uno_window(view, now, patience)
    if _someone_might_jump_in(view):
        # From the turn's start, so that changing a setting again and again holds no bot up.
        due_at = max(due_at, (turn_began or now) + min(JUMP_IN_MS, patience))
    return due_at


def _someone_might_jump_in(view: View) -> bool:
    """Say whether the top card could be jumped on by a person.

    No hand is looked at: a pause only for a twin would tell everyone that it is held.
    """
    return (
        view.rules.jump_in
        and view.phase == "play"
        and not (view.top_card is None or is_wild(view.top_card))
        and any(number != view.turn for number in _people(view))
    )


def _people(view: View) -> list[int]:
    return [
        number
        for number, seat in enumerate(view.seats)
        if seat.state in ("playing", "vacation") and not seat.bot
    ]


def _after_uno_window(view: View, now: int, patience: int) -> int:
    if (window := view.uno_window) is None:
        return now
    usable_from = [
        window.opened_at if number == window.seat else window.catchable_at
        for number in _people(view)
        if number == window.seat or _is_opponent(view, number, window.seat)
    ]
    return max(now, min(max(usable_from) + patience, window.closes_at)) if usable_from else now


def _is_opponent(view: View, seat: int, other: int) -> bool:
    return other not in (seat, view.rules.partner_of(seat, len(view.seats)))
