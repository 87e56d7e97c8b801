"""Settling at the deal whether a game is rated, recording its result, and exporting both."""

from typing import Annotated, TypedDict

from django.dispatch import receiver

from games.engine.standings import SeatOutcome
from games.results import meetings, outcomes, ratings, tallies
from games.results.models import HeadToHead
from games.results.standings import RatingJson, rating_of
from games.store.access import Viewer
from games.store.answers import adds_to_game
from games.store.lists import all_seats_of
from games.store.models import Game
from games.store.signals import game_ended, game_started
from games.store.snapshots import Snapshot
from players import exporting
from players.models import Token
from unoserver.reading import Json


@receiver(game_started)
def settle_whether_rated(game: Snapshot, **_: object) -> None:
    # A closed table keeps the seat of a deleted account, which may have been a guest's.
    is_everyone_known = len(game.people) == len(game.table.seats)
    if is_everyone_known and ratings.why_unrated(game) is None:
        Game.objects.filter(pk=game.id).update(rated=True)


@adds_to_game(ratings.RatedJson)
def whether_rated(game: Snapshot, viewer: Viewer) -> ratings.RatedJson:
    return ratings.rated_json(game)


@receiver(game_ended)
def record_result(game: Snapshot, **_: object) -> None:
    if game.table.status == "finished":
        outcomes.record(game)
    meetings.note(game.id)


class KeptResultJson(TypedDict):
    game: str
    result: SeatOutcome
    rated_place: Annotated[int | None, "Null unless the game was rated as a contest for me."]


class KeptRecordJson(tallies.BetweenJson):
    player: Annotated[str, "The other player's id."]


class ResultsExport(TypedDict):
    rating: RatingJson | None
    record: tallies.TallyJson
    records_between: list[KeptRecordJson]
    game_results: list[KeptResultJson]


@exporting.part(ResultsExport)
def export(device: Token) -> Json:
    player = device.player
    between = HeadToHead.objects.filter(owner=player).order_by("player")
    return {
        "rating": rating_of(player),
        "record": tallies.tally_of(player),
        "records_between": (
            {"player": str(it.player_id), **tallies.between_json(it)} for it in between
        ),
        "game_results": (
            {"game": str(it.game_id), "result": it.result, "rated_place": it.rated_place}
            for it in all_seats_of(player)
            if it.result
        ),
    }
