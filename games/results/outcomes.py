"""Who came where, and what that counts for. It is worked out once, as the game ends, and stored."""

from games.engine.standings import outcome_of, places
from games.results import ratings, tallies
from games.results.conduct import conduct_in
from games.store.models import Game, Seat
from games.store.snapshots import Snapshot


def record(finished: Snapshot) -> None:
    """Store each seat's place and outcome, and then the players' totals and ratings."""
    table, conduct = finished.table, conduct_in(finished)
    placed = places(table, conduct.absent)
    outcomes = [outcome_of(table, seat, conduct.absent) for seat in range(len(table.seats))]
    Game.objects.filter(pk=finished.id).update(places=placed, outcomes=outcomes)
    if table.practice:
        return
    seats = [Seat(game_id=finished.id, number=it, result=outcomes[it]) for it in finished.people]
    Seat.objects.bulk_update(seats, ["result"])
    played = tallies.count(finished.id)
    if finished.rated:
        changes = ratings.rate(finished, conduct, placed)
        for seat in seats:
            seat.rating_before, seat.rating_after, seat.rated_place = changes[seat.number]
            seat.games_played = played.get(finished.people[seat.number].id)
        columns = ["rating_before", "rating_after", "rated_place", "games_played"]
        Seat.objects.bulk_update(seats, columns)
