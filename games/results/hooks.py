"""Settling at the deal whether a game is rated, recording its result, and exporting both."""

from typing import Annotated, TypedDict

from django.dispatch import receiver

from games.results import outcomes, ratings
from games.results.standings import RatingJson, rating_of
from games.store.access import Viewer
from games.store.answers import adds_to_game
from games.store.models import Game
from games.store.signals import game_ended, game_started
from games.store.snapshots import Snapshot
from players import exporting
from players.models import Token
from unoserver.reading import one_of


@receiver(game_started)
def settle_whether_rated(game: Snapshot, **_: object) -> None:
    if ratings.why_unrated(game) is None:
        Game.objects.filter(pk=game.id).update(rated=True)


@adds_to_game(ratings.RatedJson)
def whether_rated(game: Snapshot, viewer: Viewer) -> ratings.RatedJson:
    return ratings.rated_json(game)


@receiver(game_ended)
def record_result(game: Snapshot, **_: object) -> None:
    if game.table.status == "finished":
        outcomes.record(game)


class KeptResultJson(TypedDict):
    game: str
    result: Annotated[str, one_of(["won", "lost", "resigned", "undecided"])]
    rated_place: Annotated[int | None, "Null unless the game was rated as a contest for me."]


class ResultsExport(TypedDict):
    rating: RatingJson | None
    game_results: list[KeptResultJson]


@exporting.part(ResultsExport)
def export(device: Token) -> ResultsExport:
    return {
        "rating": rating_of(device.player),
        "game_results": [
            {"game": str(it.game_id), "result": it.result, "rated_place": it.rated_place}
            for it in device.player.seats.exclude(result="").order_by("game")
        ],
    }
