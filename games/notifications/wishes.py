"""The settings that pushes and mail share: types, quiet hours and names."""

from typing import Annotated, TypedDict

from games.notifications import quiet_hours
from games.notifications.models import Wishes
from games.notifications.notices import SENTENCES
from unoserver.reading import Flag, Json, ListOf, Readers, Refined, Shape, Text, Word, one_of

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
    "types": Refined(
        ListOf(Word(tuple(SENTENCES)), 50),
        lambda given, path: [kind for kind in SENTENCES if kind in given],
    ),
    "quiet_hours": Refined(_QUIET_HOURS, lambda given, path: quiet_hours.checked(**given)),
    "names": Flag(),
}
NOTES = {
    "types": "The types of notice to send. Without it all are sent, also those added later.",
    "names": "Whether to name the other players. By default, no.",
}


class WishesJson(TypedDict):
    types: Annotated[list[Annotated[str, one_of(SENTENCES)]] | None, "Null stands for all."]
    quiet_hours: Annotated[Json, _QUIET_HOURS] | None
    names: bool


def wishes_json(wishes: Wishes) -> WishesJson:
    return {"types": wishes.types, "quiet_hours": wishes.quiet_hours, "names": wishes.names}
