import uuid
from typing import Literal, get_args

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Func, Q

from games.engine.table import Table
from games.engine.timers import act_by
from games.engine.words import Status
from games.store.models.keys import Signed
from players.models import Player
from unoserver.database.clock import from_ms

Visibility = Literal["private", "public"]

STATUSES: tuple[Status, ...] = get_args(Status)
VISIBILITIES: tuple[Visibility, ...] = get_args(Visibility)
# The stored rules, less what makes no difference once the cards are dealt.
PLAYED_BY = Func(
    "rules",
    template="(%(expressions)s - 'expiry_seconds' - 'version')",
    output_field=models.JSONField(),
)


class Game(Signed):
    """A game as it stands now. Its `seq` and its row's lock put its moves in order."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    visibility = models.TextField(choices=[(name, name) for name in VISIBILITIES])
    invite_code = models.TextField(unique=True)
    created_at = models.DateTimeField()
    rules = models.JSONField()
    # The seats that it was made with. Null if it had been dealt before that was kept.
    size = models.SmallIntegerField(null=True)
    seed = models.BinaryField()
    rated = models.BooleanField(default=False)
    # What its maker asked for. Null leaves it to the visibility: a public game may be rated.
    wants_rating = models.BooleanField(null=True)
    # It is not part of the history, and strangers are not shown it.
    name = models.TextField(default="", db_default="")
    # The host, if they have no seat.
    organiser = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="organised", db_index=False
    )
    # What the feature that made the game noted about it, for the fields that it adds to a Game.
    marks = models.JSONField(default=dict, db_default={})
    # A public rematch: anyone may watch, but a seat takes an invitation or the code.
    reserved = models.BooleanField(default=False, db_default=False)

    # The engine's table, less the rules and the hands.
    state = models.JSONField()
    # The last event, and its hash.
    seq = models.IntegerField()
    head = models.BinaryField()

    # Copied from `state` by `columns_of`, for lists to filter and sort by.
    status = models.TextField(choices=[(name, name) for name in STATUSES])
    free_seats = models.SmallIntegerField()
    turn = models.SmallIntegerField(null=True)
    turn_deadline = models.DateTimeField(null=True)
    act_by = models.DateTimeField(null=True)
    updated_at = models.DateTimeField()

    # By seat, bots' too. `games/results/` stores them as the game finishes.
    places = ArrayField(models.SmallIntegerField(), null=True)
    outcomes = ArrayField(models.TextField(), null=True)

    # When a worker should next look at the game. The sweep's lease pushes it on.
    due_at = models.DateTimeField(null=True)
    # Times that the sweep has queued the game since a worker last dealt with it.
    attempts = models.IntegerField(default=0)
    # The last turn whose player was told that time is nearly up.
    reminded_turn = models.IntegerField(default=0)

    # The transaction that last changed it. See `Horizon`.
    changed_in = models.BigIntegerField(default=0)
    rematch_id = models.UUIDField(null=True)

    # Copies of `updated_at` and `changed_in` that can be indexed, once an organised game is over.
    ended_at = models.DateTimeField(null=True)
    ended_in = models.BigIntegerField(null=True)

    class Meta:
        # None may name a column that every move changes, or each move would write to them all.
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
            models.Index(
                fields=["-created_at", "-id"],
                condition=Q(visibility="public", free_seats__gt=0),
                name="game_lobby",
            ),
            models.Index(
                fields=["-created_at", "-id"],
                condition=Q(visibility="public", status="active"),
                name="game_watchable",
            ),
            models.Index(
                *(F("size"), PLAYED_BY, F("free_seats"), F("created_at"), F("id")),
                condition=Q(visibility="public", free_seats__gt=0),
                name="game_to_match",
            ),
            *(
                models.Index(
                    fields=["organiser", *fields], condition=Q(organiser__isnull=False), name=name
                )
                for name, fields in [
                    ("game_organised", ["id"]),
                    ("game_organised_history", ["status", "-ended_at", "id"]),
                    ("game_organised_changes", ["ended_in"]),
                ]
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)


def columns_of(table: Table) -> dict[str, object]:
    return {
        "status": table.status,
        "free_seats": sum(seat.state == "open" for seat in table.seats) if table.is_open else 0,
        "turn": table.turn if table.status == "active" else None,
        "turn_deadline": from_ms(table.turn_deadline) if table.turn_deadline else None,
        "act_by": from_ms(last_moment) if (last_moment := act_by(table)) else None,
        "updated_at": from_ms(table.at),
    }
