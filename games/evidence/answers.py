"""What a record and a key hold, for the schema. `games/audit/record.py` builds a record."""

from typing import Annotated, TypedDict

from games.audit.record import FORMAT, VERSION
from games.engine import words
from games.seen.events import PUBLIC_FIELDS, SHOW_CARDS, STAMP
from games.seen.shapes import COMMAND, CardName, RuleChoicesJson
from games.store.answers import ReceiptJson
from unoserver.reading import Json, Schema, Variants


class KeyJson(TypedDict):
    key_id: str
    algorithm: str
    public_key: Annotated[str, "As hex."]


class ShownCardsJson(TypedDict):
    cards: list[CardName]


class RecordedPositionJson(TypedDict):
    hands: list[list[CardName]]
    dealer: int
    turn: int
    scores: list[int]
    direction: words.Direction
    top_card: CardName | None
    color: words.Color | None
    draw_pile: list[CardName]
    discard_pile: list[CardName]


class SealedPositionJson(TypedDict):
    position: RecordedPositionJson


_PRIVATE: Json = {
    "game_created": Annotated[dict[str, SealedPositionJson], "Under `nobody`, in a practice game."],
    **dict.fromkeys(SHOW_CARDS, Annotated[dict[str, ShownCardsJson], "By the seat that saw them."]),
}
_NOTHING = Schema(type="object", additionalProperties=False)
_EVENTS = Variants(
    "RecordedEvent",
    "An event with all that was private.",
    {**STAMP, "hash": str},
    {kind: {**it, "private": _PRIVATE.get(kind, _NOTHING)} for kind, it in PUBLIC_FIELDS.items()},
)
_MOVES = Variants(
    "RecordedMove",
    "A command, with the `seq` of the first event that it made.",
    {"seq": int, **COMMAND.common},
    COMMAND.own,
)


class GameRecordJson(TypedDict):
    """A whole game that is over."""

    format: Annotated[str, Schema(type="string", const=FORMAT)]
    version: Annotated[int, Schema(type="integer", const=VERSION)]
    game: str
    rules_version: int
    rules: Annotated[RuleChoicesJson, "As stored. One that is absent is off."]
    commitment: str
    seed: str
    entropy: Annotated[list[str | None], "By seat."]
    players: Annotated[list[str | None], "By seat. No hash or signature covers these names."]
    moves: list[Annotated[Json, _MOVES]]
    events: list[Annotated[Json, _EVENTS]]
    receipt: ReceiptJson
    key: KeyJson
