import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

import games.notifications.models

# Release 0.1.0 does not know these tables, so the database clears them when it deletes.
FOREIGN_KEYS = [
    ("games_mailsubscription", "player_id", "players_player"),
    ("games_unmailednotice", "notice_id", "games_notice"),
]


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_slow_play"),
    ]

    operations = [
        migrations.CreateModel(
            name="MailSubscription",
            fields=[
                (
                    "types",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.TextField(), null=True, size=None
                    ),
                ),
                ("quiet_hours", models.JSONField(null=True)),
                ("names", models.BooleanField(db_default=False, default=False)),
                (
                    "player",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="players.player",
                    ),
                ),
                ("active", models.BooleanField(default=False)),
                (
                    "code",
                    models.TextField(default=games.notifications.models.new_code, unique=True),
                ),
                ("hours_apart", models.SmallIntegerField(default=6)),
                ("last_sent_at", models.DateTimeField(null=True)),
                ("last_error", models.TextField(default="")),
                ("attempts", models.IntegerField(default=0)),
                ("held_until", models.DateTimeField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="UnmailedNotice",
            fields=[
                (
                    "notice",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.notice",
                    ),
                ),
                ("due_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="pushtarget",
            name="localized",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="pushtarget",
            name="names",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="pushtarget",
            name="quiet_hours",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="pushtarget",
            name="types",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(), null=True, size=None
            ),
        ),
        *(
            migrations.RunSQL(
                f"ALTER TABLE {table} ADD CONSTRAINT {column}_exists "
                f"FOREIGN KEY ({column}) REFERENCES {parent} ON DELETE CASCADE",
                f"ALTER TABLE {table} DROP CONSTRAINT {column}_exists",
            )
            for table, column, parent in FOREIGN_KEYS
        ),
    ]
