"""An event, as one viewer sees it."""

from typing import Annotated, NotRequired, TypedDict

from games.audit.chain import Link
from games.engine import words
from games.seen.shapes import CardName, RuleChoicesJson
from unoserver.reading import Json, Time


class ProofJson(TypedDict):
    """What it takes to recompute an event's hash."""

    hash: str
    seals: Annotated[dict[str, str], "By seat."]
    salt: Annotated[str | None, "For the viewer's own seal, if there is one."]
    move: Annotated[Json | None, "As hashed, on a move's first event."]


class EventJson(TypedDict):
    """Which fields an event has depends on its `type`. Skip types that you do not know."""

    seq: Annotated[int, "0, 1, 2 … with no gaps, the same for every viewer."]
    type: words.EventType
    at: Time
    by: Annotated[words.Maker, "Who made the move that led to it."]
    seat: NotRequired[int | None]
    target: NotRequired[Annotated[int, "The other seat involved."]]
    card: NotRequired[CardName]
    color: NotRequired[words.Color | None]
    count: NotRequired[int]
    cards: NotRequired[Annotated[list[str], "Only for a viewer who is entitled to them."]]
    reason: NotRequired[str]
    direction: NotRequired[words.Direction]
    round: NotRequired[int]
    points: NotRequired[int]
    hands: NotRequired[list[list[str]]]
    hand_points: NotRequired[list[int]]
    scores: NotRequired[list[int]]
    winners: NotRequired[list[int]]
    kept_seats: NotRequired[Annotated[list[int], "Each seat's number before the deal."]]
    commitment: NotRequired[str]
    rules_version: NotRequired[int]
    rules: NotRequired[Annotated[RuleChoicesJson, "As stored. One that is absent is off."]]
    seats: NotRequired[int]
    bots: NotRequired[list[str]]
    start: NotRequired[str]
    practice: NotRequired[bool]
    hosted_by: NotRequired[Annotated[words.HostedBy, "Absent if the host has seat 0."]]
    bot: NotRequired[str]
    mode: NotRequired[str]
    seconds: NotRequired[int]
    entropy: NotRequired[str]
    entropy_hash: NotRequired[str]
    waits_for_promises: NotRequired[bool]
    proof: NotRequired[ProofJson]


# Its fields are those that were hashed, which depend on its type.
SeenEvent = Annotated[Json, EventJson]


def event_json(link: Link, viewer: int | None) -> SeenEvent:
    # Sorted, since the database does not keep the keys' order and a repeat should not differ.
    fields = dict(sorted(link.seen_by(viewer).items()))
    return {"seq": link.seq, "type": link.public["type"], **fields}
