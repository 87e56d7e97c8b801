"""Which of a player's games have changed since they last asked, and which have left their lists."""

from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import BooleanField, Case, Exists, OuterRef, Q, QuerySet, Value, When

from games.engine.words import UNFINISHED, Status
from games.home.horizon import Horizon, horizon
from games.lobby.models import Departure
from games.store.lists import MY_TURN, Few, open_invitations, unfinished_of
from games.store.models import Game, Seat
from players.models import Player

PAGE = 1000


class Changed(NamedTuple):
    id: UUID
    seq: int
    status: Status
    my_turn: bool


class Cursor(NamedTuple):
    """What a client has been told. With no horizon that can be compared, that is nothing."""

    since: Horizon | None = None
    # Between the pages of one listing: the horizon that it runs up to, and the last game given.
    until: Horizon | None = None
    after: UUID | None = None


class Changes(NamedTuple):
    changed: list[Changed]
    gone: list[UUID]
    cursor: Cursor


def changes_page(player: Player, cursor: Cursor) -> Changes:
    """Read a page, in the order of the games' ids. What changes meanwhile comes after the last."""
    since, until, after = cursor
    now = horizon()
    if until is None or until.server_run != now.server_run:
        until, after = now, None
    changed = _changed(player, since, until, after)[: PAGE + 1]
    gone = _gone(player, _between(since, until), after) if since else []
    found = {it[0]: Changed(*it) for it in changed}
    ids = sorted({*found, *gone})
    page, left = ids[:PAGE], set(gone)
    return Changes(
        [found[it] for it in page if it not in left],
        [it for it in page if it in left],
        Cursor(since, until, page[-1]) if len(ids) > PAGE else Cursor(until),
    )


def _changed(
    player: Player, since: Horizon | None, until: Horizon, after: UUID | None
) -> QuerySet[Game, Any]:
    later = Q(pk__gt=after) if after else Q()
    unseen = _between(since, until) & later
    # Those that are over may be any number, so each kind is cut to a page in its own index.
    sat_in = player.seats.filter(_between(since, until), Q(game__gt=after) if after else Q())
    organised = player.organised.filter(_between(since, until, "ended_in"), later)
    past = (
        sat_in.exclude(ended_as="").order_by("game").values("game"),
        organised.exclude(status__in=UNFINISHED).order_by("pk").values("pk"),
    )
    my_turn = Case(When(MY_TURN, then=True), default=False, output_field=BooleanField())
    seated = unfinished_of(player.id).filter(unseen).annotate(my_turn=my_turn)
    others = (
        *(Game.objects.filter(pk__in=Few(ids[: PAGE + 1])) for ids in past),
        open_invitations(player).filter(unseen),
        player.organised.filter(unseen, status__in=UNFINISHED),
    )
    columns = ("id", "seq", "status", "my_turn")
    not_my_turn = (it.annotate(my_turn=Value(False)).values_list(*columns) for it in others)
    return seated.values_list(*columns).union(*not_my_turn, all=True).order_by("id")


def _gone(player: Player, unseen: Q, after: UUID | None) -> list[UUID]:
    noted = Departure.objects.filter(unseen, Q(game__gt=after) if after else Q(), player=player)
    # There is nearly never one, and the whole question is much dearer to ask.
    if not noted.exists():
        return []
    seated = Seat.objects.filter(player=player, game=OuterRef("game"))
    gone = noted.exclude(Exists(seated)).exclude(game__in=open_invitations(player))
    return list(gone.order_by("game").values_list("game", flat=True)[: PAGE + 1])


def _between(since: Horizon | None, until: Horizon, column: str = "changed_in") -> Q:
    """Match the rows whose transaction ended between two horizons."""
    if since is None or since.server_run != until.server_run:
        return Q()
    unseen = Q((f"{column}__gte", since.next_id)) | Q((f"{column}__in", since.running))
    return unseen & Q((f"{column}__lt", until.next_id))
