"""Players' records and ratings. They change in the transaction that ends a game, and so once."""

from games.engine.standings import result_of
from games.engine.table import Table
from games.models import Game, Seat
from games.selectors.conduct import conduct_in
from games.selectors.snapshots import Person, Snapshot
from games.services import ratings
from players.models import Player


def is_rated(game: Game, table: Table, people: dict[int, Person]) -> bool:
    """Say whether a game is rated. Ask at the deal, so that nobody can wait to see how it goes."""
    if game.visibility != "public" or table.practice or not table.rules.official:
        return False
    accounts = Player.objects.filter(pk__in=[person.id for person in people.values()])
    return accounts.filter(bot=False).exclude(password_hash="").count() == len(table.seats)


def record(finished: Snapshot) -> None:
    game, table = finished.game, finished.table
    if table.practice:
        return
    conduct = conduct_in(finished)
    rated_places = ratings.rate(finished, conduct) if game.rated and table.winners else {}
    seats = [
        Seat(
            game=game,
            number=number,
            result=result_of(table, number, conduct.absent),
            rated_place=rated_places.get(number),
        )
        for number in finished.people
    ]
    Seat.objects.bulk_update(seats, ["result", "rated_place"])
