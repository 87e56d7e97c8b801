"""What happened, split into what everyone may see and what only some may."""

from typing import NamedTuple

from games.engine.words import EventType
from unoserver.reading import Json


class Event(NamedTuple):
    type: EventType
    public: Json
    # By the seat that may see it. What is under None stays sealed until the game is over.
    private: dict[int | None, Json]
