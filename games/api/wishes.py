"""The settings that pushes and mail share: types, quiet hours and names."""

from typing import Annotated, TypedDict

from rest_framework.request import Request

from games.api.bodies import Shape
from games.engine.reading import Json, ListOf, Readers, Text, Word, read_flag
from games.models.inbox import Wishes
from games.notifications import quiet_hours
from games.notifications.notices import SENTENCES
from unoserver.rest.fields import one_of

_QUIET_HOURS = Shape(
    "QuietHours",
    {"start": Text(8), "end": Text(8), "time_zone": Text(64)},
    required=("start", "end", "time_zone"),
    about="News waits until they end. If that would leave under an hour to act, it comes silently.",
    notes={
        "start": "A time of day, such as `22:30`.",
        "end": "If it is before `start`, it is on the next day.",
        "time_zone": "An IANA name, such as `Europe/Berlin`.",
    },
)
FIELDS: Readers = {
    "types": ListOf(Word(tuple(SENTENCES)), 50),
    "quiet_hours": _QUIET_HOURS,
    "names": read_flag,
}
NOTES = {
    "types": "The types of notice to send. Without it all are sent, also those added later.",
    "names": "Whether to name the other players. By default, no.",
}


class WishesJson(TypedDict):
    types: Annotated[list[Annotated[str, one_of(SENTENCES)]] | None, "Null stands for all."]
    quiet_hours: Annotated[Json, _QUIET_HOURS.serializer] | None
    names: bool


def wishes_json(wishes: Wishes) -> WishesJson:
    return {"types": wishes.types, "quiet_hours": wishes.quiet_hours, "names": wishes.names}


def read_with_wishes(shape: Shape, request: Request) -> Json:
    """Read a body that has `FIELDS` among its own, and put those as they are stored."""
    body = shape.read(request)
    if "types" in body:
        body["types"] = [kind for kind in SENTENCES if kind in body["types"]]
    if "quiet_hours" in body:
        body["quiet_hours"] = quiet_hours.checked(**body["quiet_hours"])
    return body
