import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_hosts_and_searches"),
    ]

    operations = [
        migrations.CreateModel(
            name="HeadToHead",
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
                ("played", models.IntegerField()),
                ("won", models.IntegerField()),
                ("lost", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "first_id",
                        "second_id",
                        "ended_as",
                        "ended_at",
                        "game_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
                ("ended_as", models.TextField()),
                ("ended_at", models.DateTimeField()),
                ("lead", models.SmallIntegerField(db_default=0, default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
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
                ("won", models.IntegerField(default=0)),
                ("lost", models.IntegerField(default=0)),
                ("resigned", models.IntegerField(default=0)),
                ("undecided", models.IntegerField(default=0)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_organiser",
        ),
        migrations.RemoveIndex(
            model_name="rating",
            name="leaderboard",
        ),
        migrations.AddField(
            model_name="game",
            name="act_by",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="outcomes",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(), null=True, size=None
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="places",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.SmallIntegerField(), null=True, size=None
            ),
        ),
        migrations.AddField(
            model_name="mailsubscription",
            name="time_zone",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="seat",
            name="changed_in",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="ended_as",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="seat",
            name="ended_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="games_played",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="hosted",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="rating_after",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="rating_before",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("organiser__isnull", False)),
                fields=["organiser", "status"],
                name="game_organiser",
            ),
        ),
        migrations.AddIndex(
            model_name="invitation",
            index=models.Index(fields=["player", "state"], name="invitation_state"),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("read", False)),
                fields=["player", "-id"],
                name="inbox_unread",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("type", "invited")),
                fields=["player", "created_at"],
                name="inbox_invited",
            ),
        ),
        migrations.AddIndex(
            model_name="rating",
            index=models.Index(
                condition=models.Q(("games__gt", models.F("forfeits"))),
                fields=["-rating", "player"],
                name="leaderboard",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["player", "ended_as", "-ended_at", "game"], name="seat_history"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=["player", "hosted", "ended_as", "-ended_at", "game"],
                name="seat_hosted",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("changed_in__isnull", False)),
                fields=["player", "changed_in"],
                name="seat_changes",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("games_played__isnull", False)),
                fields=["player", "-games_played"],
                name="seat_ratings",
            ),
        ),
        migrations.AddIndex(
            model_name="meeting",
            index=models.Index(
                condition=models.Q(("lead", 0), _negated=True),
                fields=["first", "second", "ended_at"],
                name="meeting_lead",
            ),
        ),
    ]
