"""The game's words, as types, so that a misspelled one fails the type check."""

from typing import Literal

Color = Literal["red", "yellow", "green", "blue"]
Direction = Literal["left", "right"]
Status = Literal["waiting", "active", "finished", "cancelled"]
UNFINISHED: tuple[Status, ...] = ("waiting", "active")
Start = Literal["when_full", "by_host"]
# The host is the person in seat 0, an organiser who has no seat, or nobody.
HostedBy = Literal["seat", "organiser", "nobody"]
Phase = Literal["play", "drawn", "answer_draw", "choose_color"]
SeatState = Literal["open", "playing", "resigned", "away", "vacation"]
ForcedMoveMode = Literal["off", "draw", "draw_and_accept"]
Maker = Literal["player", "bot", "timer", "system"]

DrawReason = Literal["turn", "timeout", "card_effect", "bluff", "wrong_challenge", "missed_uno"]
HandReason = Literal["deal", "swap", "shuffle", "pass"]
RoundEndReason = Literal["went_out", "blocked", "too_long", "time_limit"]
FinishReason = Literal[
    "target_score",
    "max_rounds",
    "stalemate",
    "last_player",
    "only_bots",
    "abandoned",
    "stopped",
    "time_limit",
]
CancelReason = Literal["cancelled", "host_left", "everyone_left", "expired", "stopped"]
EndReason = Literal[FinishReason, CancelReason]

TurnMove = Literal["play", "draw", "pass", "accept_draw", "challenge"]
PlayerMove = Literal[TurnMove, "choose_color", "call_uno", "catch_uno", "resign", "come_back"]
TimerMove = Literal["timeout", "close_uno_window", "time_limit"]
LobbyMove = Literal[
    "join",
    "add_entropy",
    "promise_entropy",
    "invite",
    "withdraw",
    "add_bot",
    "remove_bot",
    "remove_player",
    "leave",
    "start",
    "cancel",
]
# What a person may do about their own seat, whoever's turn it is.
SeatMove = Literal["come_back", "start_vacation", "end_vacation", "set_forced_moves"]
MoveType = Literal[
    LobbyMove,
    PlayerMove,
    TimerMove,
    SeatMove,
    "create",
    "decline",
    "expire",
    "close_table",
    "deal",
    "outage",
    "extend_time_limit",
    "clock_set_back",
    "stop",
]

EventType = Literal[
    "game_created",
    "player_joined",
    "entropy_added",
    "entropy_promised",
    "table_closed",
    "player_left",
    "player_invited",
    "invitation_declined",
    "invitation_withdrawn",
    "bot_added",
    "bot_removed",
    "game_cancelled",
    "game_started",
    "drew_for_dealer",
    "round_started",
    "hand_received",
    "card_returned",
    "card_turned",
    "color_chosen",
    "card_played",
    "cards_drawn",
    "pile_reshuffled",
    "turn_passed",
    "turn_skipped",
    "turn_timed_out",
    "extra_turn",
    "direction_changed",
    "hands_swapped",
    "hands_shuffled",
    "hands_passed",
    "jumped_in",
    "draw_pending",
    "draw_dropped",
    "hand_shown",
    "challenge_decided",
    "uno_called",
    "uno_window_opened",
    "uno_caught",
    "uno_window_closed",
    "player_resigned",
    "player_away",
    "player_back",
    "vacation_started",
    "vacation_ended",
    "outage",
    "time_limit_extended",
    "clock_set_back",
    "forced_moves_set",
    "round_ended",
    "game_ended",
]
