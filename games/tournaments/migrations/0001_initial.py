import uuid

import django.db.models.deletion
from django.db import migrations, models

import games.tournaments.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0011_reaching_players"),
        ("players", "0008_bot_accounts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("withdrawn", models.TextField(default="")),
                ("absent_in", models.SmallIntegerField(null=True)),
                ("rank", models.SmallIntegerField(null=True)),
                ("points", models.FloatField(default=0)),
                ("wins", models.SmallIntegerField(default=0)),
                ("opponents_points", models.FloatField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="entries",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.SmallIntegerField()),
                ("number", models.SmallIntegerField()),
                ("state", models.TextField(default="planned")),
                (
                    "game",
                    models.OneToOneField(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.SmallIntegerField()),
                ("place", models.SmallIntegerField(null=True)),
                ("share", models.SmallIntegerField(null=True)),
                ("won", models.BooleanField(default=False)),
                ("absent", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="tournaments.pairing",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.TextField()),
                ("visibility", models.TextField()),
                ("invite_code", models.TextField()),
                ("created_at", models.DateTimeField()),
                ("rounds", models.SmallIntegerField()),
                ("table_size", models.SmallIntegerField()),
                ("round_seconds", models.IntegerField()),
                ("rules", models.JSONField()),
                ("starts_at", models.DateTimeField(null=True)),
                ("keep_schedule", models.BooleanField(default=False)),
                ("final", models.BooleanField(default=False)),
                ("rated", models.BooleanField(default=False)),
                ("bots", models.BooleanField(default=False)),
                ("seed", models.TextField(default=games.tournaments.models.new_seed)),
                ("status", models.TextField(default="waiting")),
                ("end_reason", models.TextField(default="")),
                ("round", models.SmallIntegerField(default=0)),
                ("round_began_at", models.DateTimeField(null=True)),
                ("revision", models.IntegerField(default=0)),
                ("due_at", models.DateTimeField(null=True)),
                ("leased_until", models.DateTimeField(null=True)),
                (
                    "organiser",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tournaments",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="pairing",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairings",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["due_at"],
                name="tournament_due",
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("status__in", ("waiting", "active")), ("visibility", "public")),
                fields=["-created_at", "-id"],
                name="tournament_public",
            ),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                condition=models.Q(("state__in", ["planned", "ended"])),
                fields=["tournament"],
                name="pairing_pending",
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                fields=("tournament", "round", "number"), name="one_pairing_a_table"
            ),
        ),
        migrations.AddIndex(
            model_name="entrant",
            index=models.Index(fields=["tournament", "rank", "id"], name="tournament_standings"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="one_entry_each"
            ),
        ),
    ]
