import uuid

import django.db.models.deletion
from django.db import migrations, models

import unoserver.database.clock

# Made here and not by Django, so that they cascade in the database. Release 0.1.0 does not know
# these tables, and must still be able to delete a player.
FOREIGN_KEYS = [
    ("block", "owner_id", "CASCADE"),
    ("block", "player_id", "CASCADE"),
    ("friend", "owner_id", "CASCADE"),
    ("friend", "player_id", "CASCADE"),
    ("report", "reporter_id", "SET NULL"),
    ("report", "player_id", "CASCADE"),
    ("moderatoraction", "player_id", "CASCADE"),
]
MARK_SURPLUS_TABLES = """
    INSERT INTO games_surplustable (game_id)
    SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY player_id ORDER BY created_at) AS nth
        FROM games_game JOIN games_seat ON game_id = id AND number = 0
        WHERE visibility = 'public' AND free_seats > 0
    ) tables WHERE nth > 3
"""


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_fill_checkpoints"),
        ("players", "0003_allowances"),
    ]

    operations = [
        migrations.CreateModel(
            name="SurplusTable",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="surplus",
                        serialize=False,
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="invitation",
            name="sender",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="rating",
            name="forfeits",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="own_rematch_id",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="rated_place",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "owner_id",
                        "player_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=unoserver.database.clock.Now())),
                (
                    "owner",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Friend",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "owner_id",
                        "player_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created_at", models.DateTimeField(db_default=unoserver.database.clock.Now())),
                (
                    "owner",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ModeratorAction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_default=unoserver.database.clock.Now())),
                ("moderator", models.TextField()),
                ("action", models.TextField()),
                ("change", models.TextField(default="")),
                ("reason", models.TextField()),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("username", models.TextField(verbose_name="name at the time")),
                ("reason", models.TextField()),
                ("text", models.TextField(default="")),
                ("created_at", models.DateTimeField(db_default=unoserver.database.clock.Now())),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("closed_at", None)),
                        fields=["created_at"],
                        name="report_queue",
                    )
                ],
            },
        ),
        *(
            migrations.RunSQL(
                f"ALTER TABLE games_{table} ADD CONSTRAINT {column}_is_a_player "
                f"FOREIGN KEY ({column}) REFERENCES players_player ON DELETE {then}",
                f"ALTER TABLE games_{table} DROP CONSTRAINT {column}_is_a_player",
            )
            for table, column, then in FOREIGN_KEYS
        ),
        migrations.RunSQL(MARK_SURPLUS_TABLES, migrations.RunSQL.noop),
    ]
