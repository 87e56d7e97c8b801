"""Players' records and ratings. They change in the transaction that ends a game, and so once."""

from openskill.models import PlackettLuce

from games.engine.standings import places, result_of
from games.engine.table import Table
from games.models import Game, Rating, Seat, sql
from games.selectors.snapshots import Person, Snapshot
from players.models import Player
from unoserver.database.prepared import rows

_MODEL = PlackettLuce()


def is_rated(game: Game, table: Table, people: dict[int, Person]) -> bool:
    """Settled at the deal, so that a guest cannot wait to see how it goes."""
    if game.visibility != "public" or table.practice or not table.rules.official:
        return False
    accounts = Player.objects.filter(pk__in=[person.id for person in people.values()])
    return accounts.exclude(password_hash="").count() == len(table.seats)


def record(finished: Snapshot) -> None:
    game, table = finished.game, finished.table
    if table.practice:
        return
    seats = [Seat(game=game, number=it, result=result_of(table, it)) for it in finished.people]
    Seat.objects.bulk_update(seats, ["result"])
    if game.rated and table.winners:
        _rate(table, finished.people)


def _rate(table: Table, people: dict[int, Person]) -> None:
    rows(sql.LOCK_RATINGS)
    stored = Rating.objects.filter(pk__in=[person.id for person in people.values()])
    before = {str(rating.pk): rating for rating in stored}
    # An account that has been deleted counts as a new player.
    olds = [before.get(people[n].id) if n in people else None for n in range(len(table.seats))]
    teams = [[_MODEL.rating(old.mu, old.sigma) if old else _MODEL.rating()] for old in olds]
    news = _MODEL.rate(teams, ranks=list(map(float, places(table))))
    Rating.objects.bulk_create(
        [
            Rating(
                player_id=people[seat].id,
                mu=new.mu,
                sigma=new.sigma,
                games=old.games + 1 if old else 1,
            )
            for seat, (old, (new,)) in enumerate(zip(olds, news, strict=True))
            if seat in people
        ],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["mu", "sigma", "games"],
    )
