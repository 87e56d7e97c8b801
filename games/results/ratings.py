"""Ratings, which are gained only from opponents who really played."""

from collections import Counter
from datetime import timedelta
from typing import Annotated, Literal, TypedDict
from uuid import UUID

from django.db.models import F
from openskill.models import PlackettLuce, PlackettLuceRating

from games.engine.standings import places
from games.results.conduct import Conduct
from games.results.models import Rating
from games.store.models import Seat
from games.store.snapshots import Snapshot
from players.models import Player
from unoserver.database.clock import from_ms
from unoserver.database.prepared import rows

Unrated = Literal["practice", "house_rules", "bots", "not_asked", "guests"]

# Once one player is this many wins ahead of another, more of them say nothing new.
LONGEST_LEAD = 3
LEADS_LAST = timedelta(days=30)

# One lock for all of them, until commit: games end seldom, and a new player has no row.
_LOCK_RATINGS = f"SELECT pg_advisory_xact_lock({0x554E4F52})"
_MODEL = PlackettLuce()


def why_unrated(game: Snapshot) -> Unrated | None:
    """Say what keeps a game from being rated, if anything does.

    It is settled at the deal, so that nobody can wait to see how the game goes.
    """
    table, people = game.table, game.people.values()
    if game.rated:
        return None
    reasons: dict[Unrated, bool] = {
        "practice": table.practice,
        "house_rules": not table.rules.official,
        "bots": any(seat.bot for seat in table.seats) or any(it.bot for it in people),
        "not_asked": not wants_rating(game),
        "guests": any(it.guest for it in people),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def wants_rating(game: Snapshot) -> bool:
    return game.visibility == "public" if game.wants_rating is None else game.wants_rating


class RatedJson(TypedDict):
    will_be_rated: Annotated[bool | None, "If it were dealt as it stands. Null unless it waits."]
    unrated_because: Annotated[
        Unrated | None, "Null if it is rated or will be, or once the reason no longer shows."
    ]


def rated_json(game: Snapshot) -> RatedJson:
    reason = why_unrated(game)
    is_waiting = game.table.status == "waiting"
    return {"will_be_rated": reason is None if is_waiting else None, "unrated_because": reason}


def rate(finished: Snapshot, conduct: Conduct) -> dict[int, int]:
    """Update the players' ratings, and give the place of each seat that had a contest."""
    rows(_LOCK_RATINGS)
    people, place = finished.people, places(finished.table, conduct.absent)
    stored = {str(it.pk): it for it in Rating.objects.filter(pk__in=_ids(finished))}
    # An account that has been deleted counts as a new player.
    ids = [people[seat].id if seat in people else None for seat in range(len(place))]
    olds = [stored.get(it or "") or _unrated(it) for it in ids]
    leads = _leads(finished)

    def is_contest(one: int, other: int) -> bool:
        ahead, behind = sorted((one, other), key=place.__getitem__)
        told_before = place[one] != place[other] and leads[ids[ahead], ids[behind]] >= LONGEST_LEAD
        return {one, other} <= conduct.contestants and not told_before

    news, rated_places = [], {}
    for seat in people:
        old, others = olds[seat], [it for it in range(len(place)) if it != seat]
        if rivals := [it for it in others if is_contest(seat, it)]:
            new = _after([(olds[it], place[it]) for it in (seat, *rivals)])
            rated_places[seat] = place[seat]
        elif seat in conduct.quitters:
            new = _after([(old, 2), *((olds[it], 1) for it in others)])
        else:
            continue
        # Being better known raises a rating too, and nobody may gain by walking out.
        would_gain = new.mu > old.mu or new.ordinal() > old.mu - 3 * old.sigma
        if not rivals or (would_gain and seat in conduct.quitters | conduct.absent):
            new = _MODEL.rating(min(new.mu, old.mu), old.sigma)
        counts = {"games": old.games + 1, "forfeits": old.forfeits + (not rivals)}
        news.append(Rating(player_id=old.pk, mu=new.mu, sigma=new.sigma, **counts))
    Rating.objects.bulk_create(
        news,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["mu", "sigma", "games", "forfeits"],
    )
    return rated_places


def reset(player: Player) -> Rating | None:
    """Make the player unrated, and give the rating that they had. Call it in a transaction."""
    rows(_LOCK_RATINGS)
    old = Rating.objects.filter(player=player).first()
    Rating.objects.filter(player=player).delete()
    return old


def _ids(finished: Snapshot) -> list[UUID]:
    return [UUID(person.id) for person in finished.people.values()]


def _unrated(player_id: str | None) -> Rating:
    return Rating(pk=player_id, mu=_MODEL.mu, sigma=_MODEL.sigma, games=0)


def _after(placed: list[tuple[Rating, int]]) -> PlackettLuceRating:
    """Work out the first player's rating after a game with these places."""
    teams = [[_MODEL.rating(old.mu, old.sigma)] for old, _ in placed]
    return _MODEL.rate(teams, ranks=[float(place) for _, place in placed])[0][0]


def _leads(finished: Snapshot) -> Counter[tuple[str | None, str | None]]:
    """Count, for each two of these players, the first's recent rated wins less their losses."""
    wins = Seat.objects.filter(
        player__in=_ids(finished),
        game__updated_at__gte=from_ms(finished.table.at) - LEADS_LAST,
        game__seats__player__in=_ids(finished),
        game__seats__rated_place__gt=F("rated_place"),
    )
    leads: Counter[tuple[str | None, str | None]] = Counter()
    for winner, loser in wins.values_list("player", "game__seats__player"):
        leads[str(winner), str(loser)] += 1
        leads[str(loser), str(winner)] -= 1
    return leads
