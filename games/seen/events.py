"""An event, as one viewer sees it."""

from typing import Annotated, Any, Literal, NotRequired, TypedDict, get_args

from games.audit.chain import Link
from games.bots.roster import BOTS
from games.engine import words
from games.engine.rules import RULE_FIELDS
from games.seen.shapes import COMMAND, CardName, RuleChoicesJson
from unoserver.reading import Json, Strictly, Time, Variants, one_of


class ProofJson(TypedDict):
    """What it takes to recompute an event's hash."""

    hash: str
    seals: Annotated[dict[str, str], "By seat."]
    salt: Annotated[str | None, "For the viewer's own seal, if there is one."]
    move: Annotated[Json | None, "As hashed, on a move's first event.", Strictly(COMMAND)]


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


_DECLARED = EventJson.__annotations__
# Where a field is narrower than in `EventJson`, unless a type of event says otherwise.
_USUALLY: Json = {
    "seat": int,
    "color": words.Color,
    "hands": list[list[CardName]],
    "bots": list[Annotated[str, one_of(BOTS)]],
    "bot": one_of(BOTS),
    "start": words.Start,
    "mode": words.ForcedMoveMode,
}


def _has(always: str = "", **others: Any) -> Json:
    """Declare an event's public fields: those that it always has by name, and others by type."""
    return {it: _USUALLY.get(it, get_args(_DECLARED[it])[0]) for it in always.split()} | others


PUBLIC_FIELDS: dict[words.EventType, Json] = {
    "game_created": _has(
        "commitment rules_version rules seats bots start practice",
        hosted_by=_DECLARED["hosted_by"],
        waits_for_promises=_DECLARED["waits_for_promises"],
    ),
    "player_joined": _has("seat"),
    "entropy_added": _has("seat entropy"),
    "entropy_promised": _has("seat entropy_hash"),
    "table_closed": _has(),
    "player_left": _has("seat", reason=NotRequired[Literal["removed"]]),
    "player_invited": _has(seat=int | None),
    "invitation_declined": _has(),
    "invitation_withdrawn": _has(seat=int | None),
    "bot_added": _has("seat bot"),
    "bot_removed": _has("seat"),
    "game_cancelled": _has(reason=words.CancelReason),
    "game_started": _has("kept_seats"),
    "drew_for_dealer": _has("seat card"),
    "round_started": _has("round seat direction", scores=_DECLARED["scores"]),
    "hand_received": _has("seat count", reason=words.HandReason),
    "card_returned": _has("card"),
    "card_turned": _has("card", color=words.Color | None),
    "color_chosen": _has("seat color"),
    "card_played": _has("seat card color"),
    "cards_drawn": _has("seat count", reason=words.DrawReason),
    "pile_reshuffled": _has("count"),
    "turn_passed": _has("seat"),
    "turn_skipped": _has("seat"),
    "turn_timed_out": _has("seat"),
    "extra_turn": _has("seat"),
    "direction_changed": _has("direction"),
    "hands_swapped": _has("seat target"),
    "hands_shuffled": _has("seat"),
    "hands_passed": _has("seat direction"),
    "jumped_in": _has("seat target"),
    "draw_pending": _has("seat count"),
    "draw_dropped": _has("seat count"),
    "hand_shown": _has("seat target count"),
    "challenge_decided": _has("seat target", reason=Literal["guilty", "innocent"]),
    "uno_called": _has("seat"),
    "uno_window_opened": _has("seat"),
    "uno_caught": _has("seat target"),
    "uno_window_closed": _has("seat", reason=RULE_FIELDS["uno_timeout"]),
    "player_resigned": _has("seat count"),
    "player_away": _has("seat"),
    "player_back": _has("seat"),
    "vacation_started": _has("seat seconds"),
    "vacation_ended": _has("seat"),
    "outage": _has("seconds"),
    "time_limit_extended": _has("seconds"),
    "clock_set_back": _has("seconds"),
    "forced_moves_set": _has("seat mode"),
    "round_ended": _has(
        "round points hands hand_points scores", seat=int | None, reason=words.RoundEndReason
    ),
    "game_ended": _has("winners scores", reason=words.FinishReason),
}
STAMP = {name: _DECLARED[name] for name in ("seq", "at", "by")}
# These also have `cards`, for one seat alone.
SHOW_CARDS: tuple[words.EventType, ...] = ("hand_received", "cards_drawn", "hand_shown")
_CARDS = NotRequired[Annotated[list[CardName], "Only for a viewer who is entitled to them."]]

_EVENTS = Variants(
    "Event",
    "A later release may add types. Skip those that you do not know.",
    {**STAMP, "proof": _DECLARED["proof"]},
    PUBLIC_FIELDS | {kind: {**PUBLIC_FIELDS[kind], "cards": _CARDS} for kind in SHOW_CARDS},
)
# Its fields are those that were hashed, which depend on its type.
SeenEvent = Annotated[Json, EventJson, Strictly(_EVENTS)]


def event_json(link: Link, viewer: int | None) -> SeenEvent:
    # Sorted, since the database does not keep the keys' order and a repeat should not differ.
    fields = dict(sorted(link.seen_by(viewer).items()))
    return {"seq": link.seq, "type": link.public["type"], **fields}
