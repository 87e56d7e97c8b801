"""Running a locked game's errands, and the store's export, pruning and metrics."""

from datetime import datetime
from functools import lru_cache, partial
from typing import Annotated, Any, TypedDict

from django.db.models import Count, Min, QuerySet
from django.dispatch import receiver
from prometheus_client import Gauge

from games.store import errands
from games.store.access import viewer_for
from games.store.answers import GameJson, game_json
from games.store.lists import all_seats_of
from games.store.models import Game, IdempotencyKey
from games.store.models.game import STATUSES
from games.store.signals import errands_found
from games.store.snapshots import Snapshot, load
from players import deletion, exporting
from players.models import Token
from unoserver import pruning
from unoserver.database import clock
from unoserver.metrics import REGISTRY
from unoserver.reading import Json, Time
from unoserver.rest.times import time_json

deletion.first(errands.run_first_of)


@receiver(errands_found)
def run_errands(game: Snapshot, **_: object) -> None:
    errands.run_all_of(game)


class KeptKeysJson(TypedDict):
    """There is one for each move, and each holds only an answer that I have had. So, a count."""

    count: int
    oldest_at: Time | None


class GamesExport(TypedDict):
    games: Annotated[list[GameJson], "As I see them. `exportRecords` has their moves."]


class KeysExport(TypedDict):
    idempotency_keys: KeptKeysJson


@exporting.part(GamesExport)
def export_games(device: Token) -> Json:
    games = (load(seat.game_id) for seat in all_seats_of(device.player))
    return {"games": (game_json(game, viewer_for(device.player_id, game)) for game in games)}


@exporting.part(KeysExport)
def export_keys(device: Token) -> KeysExport:
    kept = IdempotencyKey.objects.filter(player=device.player)
    keys = kept.aggregate(count=Count("key"), oldest=Min("created_at"))
    return {"idempotency_keys": {"count": keys["count"], "oldest_at": time_json(keys["oldest"])}}


@pruning.old_rows
def expired_keys(now: datetime) -> list[QuerySet[Any]]:
    """A game's history is never pruned, and neither is the key of a move."""
    return [IdempotencyKey.objects.filter(expires_at__lt=now)]


# Counting reads the whole table, so it is done once a minute however often it is asked for.
@lru_cache(maxsize=1)
def _count_games(minute: int) -> dict[str, int]:
    return dict(Game.objects.values_list("status").annotate(Count("pk")))


def _games_that_are(status: str) -> int:
    return _count_games(clock.to_ms(clock.now()) // 60_000).get(status, 0)


_GAMES = Gauge("uno_games", "Games, by status.", ["status"], registry=REGISTRY)
for _status in STATUSES:
    _GAMES.labels(_status).set_function(partial(_games_that_are, _status))
