"""Keeping each quick-match search in step with what happens at its table.

A search that loses its table through someone else is *displaced*, and a worker finds it another.
"""

from uuid import UUID

from games.engine.moves import Move
from games.lobby.models import Search
from games.store import writing
from games.store.snapshots import Snapshot, lock
from players.models import Player
from unoserver.database.clock import from_ms


def follow(game: Snapshot, move: Move) -> None:
    """Bring the searches at a table up to date with a move that was made before its deal."""
    table, searches = game.table, Search.objects.filter(game=game.id, displaced=False)
    if table.round:
        searches.update(dealt_at=from_ms(game.now))
    elif table.end_reason == "expired":
        searches.delete()
    elif table.over:
        searches.filter(player__in=_all_but_host(game)).update(displaced=True)
        searches.delete()
    elif move.type in ("leave", "remove_player"):
        searches.exclude(player__in=[UUID(it.id) for it in game.people.values()]).delete()
    elif move.type == "start_vacation" and table.is_open:
        _part_from_traveller(game)


def _all_but_host(game: Snapshot) -> list[UUID]:
    return [UUID(person.id) for seat, person in game.people.items() if seat != game.table.host]


def _part_from_traveller(game: Snapshot) -> None:
    """Free the seat of someone who goes on vacation or, if they chose the table, the seekers'."""
    searches = Search.objects.filter(game=game.id, player__in=_all_but_host(game), displaced=False)
    seekers = set(searches.values_list("player", flat=True))
    seats = {UUID(person.id): seat for seat, person in game.people.items()}
    away = {it for it, seat in seats.items() if game.table.seats[seat].state == "vacation"}
    leavers = away if game.table.hosted_by == "nobody" or away <= seekers else seekers
    searches.filter(player__in=leavers - away).update(displaced=True)
    for seat in sorted(seats[it] for it in leavers):
        game = writing.carry_out(game, Move("leave"), seat, "player").after


def part(blocker: Player, blocked: Player) -> None:
    """Move a player on from the tables where quick match had put them with someone they block."""
    shared = blocker.searches.filter(dealt_at=None, displaced=False, game__seats__player=blocked)
    for game_id in shared.order_by("game").values_list("game", flat=True):
        game = lock(game_id)
        seat = game.seat_of(blocker)
        if game.table.is_open and seat is not None and seat != game.table.host:
            blocker.searches.filter(game=game_id).update(displaced=True)
            writing.carry_out(game, Move("leave"), seat, "player")
