"""How much of a finished game each person really played, going by its history."""

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from django.db.models import Count, Max

from games.store.history import events_of, moves_of
from games.store.snapshots import Snapshot

# Plays and draws, after which a game was a contest even if it is given up.
ENOUGH_MOVES = 5
# With less time for a turn, someone who misses their turns may never have seen them.
FAIR_TURN_SECONDS = 15
# Someone who has waited for the deal for more than this many turns' time may have gone.
FAIR_WAIT_TURNS = 10
_MAKERS = ("player", "bot")


class Conduct(NamedTuple):
    """Seats, by what their people did."""

    # They were there, and played on to a round's end or for long enough.
    contestants: set[int]
    # They resigned or stayed away when they could have played.
    quitters: set[int]
    # A stand-in made most of their moves, or was playing at the end.
    absent: set[int]


def conduct_in(finished: Snapshot) -> Conduct:
    table, moves = finished.table, _count_moves(finished)
    fair_clock = table.rules.turn_seconds >= FAIR_TURN_SECONDS
    left_early = _out_in_first_round(finished)
    conduct = Conduct(set(), set(), set())
    for number, seat in enumerate(table.seats):
        own, stand_in = (moves[number, by, "play"] + moves[number, by, "draw"] for by in _MAKERS)
        missed = stand_in + moves[number, "timer", "timeout"]
        was_there = own >= missed or (own >= ENOUGH_MOVES and fair_clock)
        if not seat.bot and (seat.state == "away" or stand_in > own):
            conduct.absent.add(number)
        if was_there and (number not in left_early or own >= ENOUGH_MOVES):
            conduct.contestants.add(number)
        gone = seat.state == "resigned" or number in conduct.absent or not was_there
        if moves[number, "player", "resign"] or (
            gone and fair_clock and (own or _dealt_in_good_time(finished))
        ):
            conduct.quitters.add(number)
    return conduct


def _count_moves(finished: Snapshot) -> Counter[tuple[int, str, str]]:
    counted = moves_of(finished).values_list("seat", "by", "type").annotate(Count("seq"))
    return Counter({(seat, by, kind): count for seat, by, kind, count in counted})


def _out_in_first_round(finished: Snapshot) -> set[int]:
    """Find the seats that did not play the first round to its end."""
    seats = finished.table.seats
    # A time limit can be so short that the deal alone decides the game.
    if (finished.table.end_reason, finished.table.round) == ("time_limit", 1):
        return set(range(len(seats)))
    if not any(seat.state == "resigned" for seat in seats):
        return set()
    events = events_of(finished).filter(public__type__in=["player_resigned", "round_ended"])
    first = events.order_by("seq").values_list("public", flat=True)[: len(seats)]
    return {it["seat"] for it in takewhile(lambda it: it["type"] != "round_ended", first)}


def _dealt_in_good_time(finished: Snapshot) -> bool:
    """Say whether the table filled soon enough for its people to be expected there still."""
    dealing = moves_of(finished).filter(type__in=["create", "join", "add_bot", "start"])
    waited = dealing.aggregate(at=Max("at"))["at"] - finished.created_at
    return bool(waited.total_seconds() <= FAIR_WAIT_TURNS * finished.table.rules.turn_seconds)
