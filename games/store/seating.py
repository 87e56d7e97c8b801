"""Keeping the people's seats in step with the engine's, which knows seats only by number."""

from collections.abc import Mapping
from types import MappingProxyType
from uuid import UUID

from games.engine.events import Event
from games.store.models import Seat
from games.store.snapshots import Person

_RESEATING = ("game_created", "player_joined", "player_left", "bot_added", "game_started")


def reseat(
    game_id: UUID, people: Mapping[int, Person], events: list[Event]
) -> Mapping[int, Person]:
    """Store and return who sits where after `events`. `people` already has whoever is joining."""
    if not any(event.type in _RESEATING for event in events):
        return people
    for event in events:
        if event.type == "player_left":
            people = {seat: who for seat, who in people.items() if seat != event.public["seat"]}
        elif event.type == "game_started":
            people = {event.public["kept_seats"].index(seat): who for seat, who in people.items()}
    Seat.objects.filter(game=game_id).delete()
    Seat.objects.bulk_create(
        Seat(game_id=game_id, number=seat, player_id=person.id) for seat, person in people.items()
    )
    return MappingProxyType(people)
