"""A Game, as one viewer sees it."""

from typing import Any

from rest_framework import serializers

from games.api.schema.audit import ReceiptSerializer
from games.api.schema.fields import card, field_for, integer, many, text, word
from games.api.schema.requests import MoveSerializer
from games.bots.roster import BOTS
from games.engine.cards import COLORS
from games.engine.moves import FORCED_MOVE_MODES
from games.engine.position import DIRECTIONS
from games.engine.rules import OPTIONS
from games.engine.setup import STARTS
from games.models.game import STATUSES, VISIBILITIES
from players.serializers import PlayerSerializer

END_REASONS = (
    *("target_score", "max_rounds", "stalemate", "last_player", "only_bots", "abandoned"),
    *("cancelled", "host_left", "expired"),
)


class RulesSerializer(serializers.Serializer):
    """Every option, with the defaults filled in."""

    def get_fields(self) -> dict[str, Any]:
        return {
            name: field_for(**option.metadata, allow_null=option.default is None)
            for name, option in OPTIONS.items()
        }


class SeatSerializer(serializers.Serializer):
    seat = integer()
    player = PlayerSerializer(
        allow_null=True, help_text="Null for a bot, an open seat or a deleted account."
    )
    bot = word(BOTS, allow_null=True)
    card_count = integer()
    score = integer()
    state = word(["open", "playing", "resigned", "away", "vacation"])
    forced_moves = word(FORCED_MOVE_MODES, "What the server plays for this seat.")
    vacation_until = serializers.DateTimeField(allow_null=True)
    entropy = text("What this seat mixed into the deal.", allow_null=True)


class UnoWindowSerializer(serializers.Serializer):
    """`seat` is down to one card and has not called UNO."""

    seat = integer()
    catchable_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField()
    bot_moves_at = serializers.DateTimeField(
        allow_null=True, help_text="When a bot will catch or move, and so end the window."
    )


class ChallengeableSerializer(serializers.Serializer):
    """`seat` played a Wild Draw Four. It was a bluff if they held `previous_color`."""

    seat = integer()
    previous_color = word(COLORS)


class LastRoundSerializer(serializers.Serializer):
    round = integer()
    winner = integer(allow_null=True)
    reason = word(["went_out", "blocked", "too_long"])
    points = integer("All that was added to the scores.")
    hands = many(many(card()), "By seat, as the round ended.")
    hand_points = many(integer(), "What each hand was worth.")
    scores = many(integer(), "The totals after the round.")


class MeSerializer(serializers.Serializer):
    seat = integer()
    hand = many(card())
    drawn_card = card(allow_null=True)
    legal_moves = many(MoveSerializer(), "Every move that would be accepted, but `resign`.")


class InviteSerializer(serializers.Serializer):
    id = text()
    status = word(STATUSES)
    rules = RulesSerializer()
    practice = serializers.BooleanField()
    commitment = text("The hash of the seed from which every card comes.")
    seats = many(SeatSerializer())


class GameSerializer(InviteSerializer):
    seq = integer("That of the latest event.")
    round = integer("0 before the deal.")
    visibility = word(VISIBILITIES)
    start = word(STARTS)
    invite_code = text("Shown to seated players only.", allow_null=True)
    host = integer()
    rated = serializers.BooleanField(help_text="Settled at the deal.")
    expires_at = serializers.DateTimeField(
        allow_null=True, help_text="If it has not started by then."
    )
    seed = text("Published once the game is over.", allow_null=True)
    receipt = ReceiptSerializer()
    dealer = integer(allow_null=True)
    turn = integer(allow_null=True)
    turn_id = integer("Changes only when the decision to be made does.")
    direction = word(DIRECTIONS, "`left` goes up the seat numbers.")
    phase = word(["play", "drawn", "answer_draw", "choose_color"], allow_null=True)
    top_card = card(allow_null=True)
    color = word(COLORS, "The active color.", allow_null=True)
    draw_pile_count = integer()
    pending_draw = integer("Cards that the player in turn must answer for.")
    turn_deadline = serializers.DateTimeField(allow_null=True, help_text="Bots have none.")
    uno_window = UnoWindowSerializer(allow_null=True)
    challengeable = ChallengeableSerializer(allow_null=True)
    last_round = LastRoundSerializer(allow_null=True)
    winners = many(integer(), "Seats.")
    end_reason = word(END_REASONS, allow_null=True)
    me = MeSerializer(allow_null=True, help_text="Null for a spectator.")
    hands = many(many(card()), "Only in a replay with `include=hands`.", required=False)


class Paged(serializers.Serializer):
    next = text("The address of the next page.", allow_null=True)
    next_cursor = text("The same, as a value for `cursor`.", allow_null=True)


class GamePageSerializer(Paged):
    results = many(GameSerializer())
