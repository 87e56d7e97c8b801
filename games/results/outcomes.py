"""Players' records and ratings. They change in the transaction that ends a game, and so once."""

from games.engine.standings import result_of
from games.results import ratings
from games.results.conduct import conduct_in
from games.store.models import Seat
from games.store.snapshots import Snapshot


def record(finished: Snapshot) -> None:
    table = finished.table
    if table.practice:
        return
    conduct = conduct_in(finished)
    rated_places = ratings.rate(finished, conduct) if finished.rated and table.winners else {}
    seats = [
        Seat(
            game_id=finished.id,
            number=number,
            result=result_of(table, number, conduct.absent),
            rated_place=rated_places.get(number),
        )
        for number in finished.people
    ]
    Seat.objects.bulk_update(seats, ["result", "rated_place"])
