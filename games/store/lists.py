"""A player's own games and invitations, and paging a list of games."""

from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import (
    Case,
    Exists,
    F,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)

from games.engine.table import HOST, NO_SEAT
from games.engine.words import UNFINISHED
from games.store.access import hidden_from
from games.store.models import Game, Invitation, Seat
from games.store.models.seats import UNANSWERED
from games.store.snapshots import Snapshot, load_many
from players.models import Player
from unoserver.database.batches import in_batches

MOST_OPEN_GAMES = 500
HOSTLESS = Q(state__contains={"hosted_by": "nobody"})
_BATCH = 200


class Place(NamedTuple):
    rank: int
    moment: int
    game_id: UUID


class Page(NamedTuple):
    games: list[Snapshot]
    # Where the next page starts, if there is one.
    after: Place | None


class Few(Subquery):
    """Ids that the planner takes to be few, so that it looks each up and reads no whole table.

    It would judge by the average player, and expect a long history to hold many unfinished games.
    """

    template = "(SELECT unnest(ARRAY(%(subquery)s)))"


# On `unfinished_of`. A seat that is away has no deadline, and its turn is its bot's.
MY_TURN = Q(turn=F("my_seat"), turn_deadline__isnull=False)


def unfinished_seats(player_id: UUID) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player_id, ended_as="")


def unfinished_of(player_id: UUID) -> QuerySet[Game]:
    """Find the waiting and running games that the player has a seat in."""
    games = Game.objects.filter(pk__in=Few(unfinished_seats(player_id).values("game")))
    return games.filter(seats__player=player_id).alias(my_seat=F("seats__number"))


def listed_for(player: Player, hosted: bool | None) -> QuerySet[Game]:
    """Find games as `unfinished_of` does, or those that the player hosts, seated or not."""
    hosted_from_seat = Q(my_seat=HOST) & ~(HOSTLESS | Q(state__contains={"hosted_by": "organiser"}))
    if not hosted:
        return unfinished_of(player.id).filter(Q() if hosted is None else ~hosted_from_seat)
    seated = unfinished_of(player.id).filter(hosted_from_seat).values("pk")
    organised = player.organised.filter(status__in=UNFINISHED).values("pk")
    games = Game.objects.filter(pk__in=Few(seated.union(organised, all=True)))
    return games.alias(my_seat=Case(When(organiser=None, then=HOST), default=NO_SEAT))


def all_seats_of(player: Player) -> Iterator[Seat]:
    return in_batches(player.seats.all(), ["game_id"], _BATCH)


def page_of(places: list[Place], limit: int) -> Page:
    """Read a page of games. A place beyond `limit` shows that there is another page."""
    games = load_many([place.game_id for place in places[:limit]])
    return Page(games, places[limit - 1] if len(places) > limit else None)


def unfinished_games(player: Player) -> list[Snapshot]:
    """Read the unfinished games that a player is in or organises, their own turns first."""
    games = unfinished_of(player.id)
    my_deadline = Case(When(MY_TURN, then="act_by"))
    ids = games.order_by(my_deadline, "-created_at", "id").values_list("pk", flat=True)
    organised = player.organised.filter(status__in=UNFINISHED).order_by("-created_at", "id")
    both = [*ids[:MOST_OPEN_GAMES], *organised.values_list("pk", flat=True)[:MOST_OPEN_GAMES]]
    return load_many(both[:MOST_OPEN_GAMES])


def open_invitations(player: Player) -> QuerySet[Game]:
    """Find the games that the player is invited to, and could sit down in now."""
    return standing_invitations(player).filter(has_seat_for(player))


def has_seat_for(player: Player | None) -> Q:
    """Match the games with a free seat that the host's invitations hold for nobody else."""
    holds = Invitation.objects.filter(game=OuterRef("pk"), holds_seat=True, state__in=UNANSWERED)
    held = holds.values(count=Func("player", function="count", output_field=IntegerField()))
    is_mine = Q(Exists(holds.filter(player=player))) if player else Q()
    return Q(free_seats__gt=0) & (Q(free_seats__gt=held) | is_mine)


def standing_invitations(player: Player) -> QuerySet[Game]:
    """Find the waiting games that the player is invited to, and may see."""
    pending = Few(Invitation.objects.filter(player=player, state="pending").values("game"))
    return Game.objects.filter(pk__in=pending, status="waiting").exclude(hidden_from(player))
