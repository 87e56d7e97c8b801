"""What a Game holds for one viewer, apart from what only a server has. `game.py` builds it."""

from typing import Annotated, NotRequired, TypedDict

from games.bots.roster import BOTS
from games.engine import words
from games.engine.moves import TABLE_MOVES
from games.engine.standings import SeatOutcome
from games.seen.shapes import CardName, MoveJson, RulesJson, fields_of_moves
from players.public import PlayerJson
from unoserver.reading import Strictly, Time, Variants, one_of

ActBy = Annotated[
    Time | None, "By when the seat in turn must move: the earlier of `turn_deadline` and `ends_at`."
]


class PastMoveJson(TypedDict):
    seq: Annotated[int, "That of the first event that it made."]
    at: Time
    by: words.Maker
    seat: int
    type: Annotated[words.MoveType, one_of(TABLE_MOVES)]
    card: NotRequired[CardName]
    color: NotRequired[words.Color]
    swap_with: NotRequired[int]
    uno: NotRequired[bool]


_PAST_MOVES = Variants(
    "PastMove",
    "A move that was made at the table.",
    {name: PastMoveJson.__annotations__[name] for name in ("seq", "at", "by", "seat")},
    fields_of_moves(TABLE_MOVES),
)
PastMove = Annotated[PastMoveJson, Strictly(_PAST_MOVES)]


class SeatJson(TypedDict):
    seat: int
    player: Annotated[PlayerJson | None, "Null for a bot, an open seat or a deleted account."]
    bot: Annotated[str | None, one_of(BOTS)]
    card_count: int
    score: int
    state: words.SeatState
    forced_moves: Annotated[words.ForcedMoveMode, "What the server plays for this seat."]
    vacation_until: Time | None
    entropy: Annotated[str | None, "What this seat mixed into the deal."]
    entropy_hash: Annotated[str | None, "A promise of entropy that this seat has not shown."]
    place: Annotated[
        int | None,
        "From 1, once the game has finished. Whoever resigned, or left most of it or its end to a "
        "stand-in, comes last.",
    ]
    outcome: Annotated[
        SeatOutcome | None, "Once the game has finished. What a stand-in wins, nobody has won."
    ]
    rating_before: Annotated[
        float | None, "Once a rated game has finished. Null if that was before these were kept."
    ]
    rating_after: float | None


class UnoWindowJson(TypedDict):
    """`seat` is down to one card and has not called UNO."""

    seat: int
    catchable_at: Time
    closes_at: Time
    bot_moves_at: Annotated[Time | None, "When a bot will catch or move, and so end the window."]


class ChallengeableJson(TypedDict):
    """`seat` played a Wild Draw Four. It was a bluff if they held `previous_color`."""

    seat: int
    previous_color: words.Color


class LastRoundJson(TypedDict):
    round: int
    winner: int | None
    reason: words.RoundEndReason
    points: Annotated[int, "All that was added to the scores."]
    hands: Annotated[list[list[CardName]], "By seat, as the round ended."]
    hand_points: Annotated[list[int], "What each hand was worth."]
    scores: Annotated[list[int], "The totals after the round."]


class MeJson(TypedDict):
    seat: int
    hand: list[CardName]
    drawn_card: CardName | None
    legal_moves: Annotated[list[MoveJson], "Every move that would be accepted, but `resign`."]


class SeenGameJson(TypedDict):
    id: str
    status: words.Status
    rules: RulesJson
    practice: bool
    seats: list[SeatJson]
    seq: Annotated[int, "That of the latest event."]
    round: Annotated[int, "0 before the deal."]
    start: words.Start
    created_at: Time
    updated_at: Annotated[Time, "That of the latest event."]
    host: Annotated[int, "A seat, or -1 if no seat is the host's."]
    expires_at: Annotated[Time | None, "If it has not started by then."]
    deals_at: Annotated[Time | None, "The table has closed. Promises can be shown until then."]
    ends_at: Annotated[Time | None, "When the time limit passes, while a game with one is played."]
    dealer: int | None
    turn: int | None
    turn_id: Annotated[int, "Changes only when the decision to be made does."]
    direction: Annotated[words.Direction, "`left` goes up the seat numbers."]
    phase: words.Phase | None
    top_card: CardName | None
    color: Annotated[words.Color | None, "The active color."]
    draw_pile_count: int
    pending_draw: Annotated[int, "Cards that the player in turn must answer for."]
    turn_deadline: Annotated[Time | None, "Bots have none."]
    act_by: ActBy
    uno_window: UnoWindowJson | None
    challengeable: ChallengeableJson | None
    last_move: Annotated[PastMove | None, "The latest of `listMoves`."]
    last_round: LastRoundJson | None
    winners: Annotated[list[int], "Seats, even one that a stand-in played. See their `outcome`."]
    end_reason: words.EndReason | None
    me: Annotated[MeJson | None, "Null for a spectator."]
    hands: NotRequired[Annotated[list[list[CardName]], "Only in a replay with `include=hands`."]]
