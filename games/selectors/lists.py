"""A player's own games and invitations, paged by the sort key of the last one seen."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import BigIntegerField, Case, F, Func, Q, QuerySet, When

from games.engine.words import UNFINISHED
from games.models import Game, Notice
from games.selectors.blocks import hidden_from
from games.selectors.snapshots import Snapshot, load, load_many
from players.models import Player


class Place(NamedTuple):
    rank: int
    moment: int
    game_id: UUID


class Page(NamedTuple):
    games: list[Snapshot]
    # Where the next page starts, if there is one.
    after: Place | None


class _Milliseconds(Func):
    template = "(extract(epoch from %(expressions)s) * 1000)::bigint"
    output_field = BigIntegerField()


# On `games_of`. A seat that is away has no deadline, and its turn is its bot's.
MY_TURN = Q(turn=F("my_seat"), turn_deadline__isnull=False)


def games_of(player_id: UUID) -> QuerySet[Game]:
    """Find the games that the player has a seat in."""
    return Game.objects.filter(seats__player=player_id).alias(my_seat=F("seats__number"))


def my_games(
    player: Player, status: str | None, my_turn: bool | None, after: Place | None, limit: int
) -> Page:
    """List my turns by deadline, then running, waiting and ended games, each the newest first."""
    ranked = games_of(player.id).annotate(
        rank=Case(
            When(MY_TURN, then=0),
            When(status="active", then=1),
            When(status="waiting", then=2),
            default=3,
        ),
        moment=Case(
            When(MY_TURN, then=_Milliseconds("turn_deadline")),
            When(status__in=UNFINISHED, then=-_Milliseconds("created_at")),
            default=-_Milliseconds("updated_at"),
        ),
    )
    if status:
        ranked = ranked.filter(rank=3) if status == "over" else ranked.filter(status=status)
    if my_turn is not None:
        ranked = ranked.filter(MY_TURN) if my_turn else ranked.filter(rank__gt=0)
    if after:
        later = Q(moment__gt=after.moment) | Q(moment=after.moment, id__gt=after.game_id)
        ranked = ranked.filter(Q(rank__gt=after.rank) | Q(later, rank=after.rank))
    places = ranked.order_by("rank", "moment", "id").values_list("rank", "moment", "id")
    return page_of([Place(*place) for place in places[: limit + 1]], limit)


def page_of(places: list[Place], limit: int) -> Page:
    """Read a page of games. A place beyond `limit` shows that there is another page."""
    games = load_many([place.game_id for place in places[:limit]])
    return Page(games, places[limit - 1] if len(places) > limit else None)


def unfinished_games(player: Player, most: int) -> list[Snapshot]:
    """Read a player's waiting and running games. Of too many, their turns are the ones kept."""
    games = games_of(player.id).filter(status__in=UNFINISHED)
    my_deadline = Case(When(MY_TURN, then="turn_deadline"))
    ids = games.order_by(my_deadline, "-created_at", "id").values_list("pk", flat=True)
    return load_many(list(ids[:most]))


def open_invitations(player: Player) -> QuerySet[Game]:
    """Find the games that the player is invited to, and could sit down in now."""
    return standing_invitations(player).filter(free_seats__gt=0)


def standing_invitations(player: Player) -> QuerySet[Game]:
    """Find the waiting games that the player is invited to, and may see."""
    games = Game.objects.filter(invitations__player=player, invitations__state="pending")
    return games.filter(status="waiting").exclude(hidden_from(player))


def invited_to(player: Player, limit: int) -> list[Snapshot]:
    newest = open_invitations(player).order_by("-created_at")
    return load_many(list(newest.values_list("pk", flat=True)[:limit]))


def all_games_of(player: Player) -> Iterator[Snapshot]:
    games = Game.objects.filter(seats__player=player).order_by("created_at")
    return (load(game_id) for game_id in games.values_list("pk", flat=True))


def all_notices_of(player: Player) -> Iterator[Notice]:
    last = 0
    while batch := list(player.notices.filter(pk__gt=last).order_by("pk")[:200]):
        yield from batch
        last = batch[-1].pk
