"""Ratings, which are gained only from opponents who really played."""

from datetime import timedelta
from typing import Annotated, Literal, NamedTuple, TypedDict
from uuid import UUID

from openskill.models import PlackettLuce, PlackettLuceRating

from games.results import meetings, tallies
from games.results.conduct import Conduct
from games.results.models import Rating
from games.store.snapshots import Snapshot
from players.models import Player
from unoserver.database.clock import from_ms

Unrated = Literal["practice", "house_rules", "bots", "not_asked", "guests", "restored"]

# Once one player is this many wins ahead of another, more of them say nothing new.
LONGEST_LEAD = 3
LEADS_LAST = timedelta(days=30)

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
        "restored": "restored" in game.marks,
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


class Change(NamedTuple):
    before: float
    after: float
    # Null unless the player had a contest.
    place: int | None = None


def rate(finished: Snapshot, conduct: Conduct, place: list[int]) -> dict[int, Change]:
    """Update the players' ratings, and give each seat's change. Their tallies must be locked."""
    people = finished.people
    present = [UUID(person.id) for person in people.values()]
    stored = {str(it.pk): it for it in Rating.objects.filter(pk__in=present)}
    # An account that has been deleted counts as a new player.
    ids = [people[seat].id if seat in people else None for seat in range(len(place))]
    olds = [stored.get(it or "") or _unrated(it) for it in ids]
    changes = {seat: Change(_shown(olds[seat]), _shown(olds[seat])) for seat in people}
    if not finished.table.winners:
        return changes
    leads = meetings.leads_among(present, from_ms(finished.table.at) - LEADS_LAST)

    def is_contest(one: int, other: int) -> bool:
        ahead, behind = sorted((one, other), key=place.__getitem__)
        told_before = place[one] != place[other] and leads[ids[ahead], ids[behind]] >= LONGEST_LEAD
        return {one, other} <= conduct.contestants and not told_before

    updated = []
    for seat in people:
        old, others = olds[seat], [it for it in range(len(place)) if it != seat]
        if rivals := [it for it in others if is_contest(seat, it)]:
            new = _after([(olds[it], place[it]) for it in (seat, *rivals)])
        elif seat in conduct.quitters:
            new = _after([(old, 2), *((olds[it], 1) for it in others)])
        else:
            continue
        # Being better known raises a rating too, and nobody may gain by walking out.
        would_gain = new.mu > old.mu or _shown(new) > _shown(old)
        if not rivals or (would_gain and seat in conduct.quitters | conduct.absent):
            new = _MODEL.rating(min(new.mu, old.mu), old.sigma)
        counts = {"games": old.games + 1, "forfeits": old.forfeits + (not rivals)}
        updated.append(Rating(player_id=old.pk, mu=new.mu, sigma=new.sigma, **counts))
        changes[seat] = Change(_shown(old), _shown(new), place[seat] if rivals else None)
    Rating.objects.bulk_create(
        updated,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["mu", "sigma", "games", "forfeits"],
    )
    return changes


def reset(player: Player) -> Rating | None:
    """Make the player unrated, and give the rating that they had. Call it in a transaction."""
    tallies.lock(player)
    old = Rating.objects.filter(player=player).first()
    Rating.objects.filter(player=player).delete()
    return old


def _shown(rating: Rating | PlackettLuceRating) -> float:
    """Work out what `Rating.rating` will hold, which the database does only on saving."""
    return rating.mu - 3 * rating.sigma


def _unrated(player_id: str | None) -> Rating:
    return Rating(pk=player_id, mu=_MODEL.mu, sigma=_MODEL.sigma, games=0)


def _after(placed: list[tuple[Rating, int]]) -> PlackettLuceRating:
    """Work out the first player's rating after a game with these places."""
    teams = [[_MODEL.rating(old.mu, old.sigma)] for old, _ in placed]
    return _MODEL.rate(teams, ranks=[float(place) for _, place in placed])[0][0]
