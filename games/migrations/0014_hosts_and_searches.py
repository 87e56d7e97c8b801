import django.db.models.deletion
from django.db import migrations, models

# Before, only those who took bot accounts could be told from the others at a table.
KEEP_SEARCHES = """
    INSERT INTO games_search (game_id, player_id, takes_bots)
    SELECT game_id, player_id, true FROM games_seat JOIN games_game game ON game.id = game_id
    WHERE takes_bots AND status = 'waiting'
"""
HOLD_SEATS = """
    UPDATE games_invitation invitation SET holds_seat = true
    FROM games_game game JOIN games_seat seat ON seat.game_id = game.id AND number = 0
    WHERE status = 'waiting' AND invitation.game_id = game.id AND sender_id = seat.player_id
"""


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_public_log"),
        ("players", "0010_code_mails"),
    ]

    operations = [
        migrations.CreateModel(
            name="Search",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game_id",
                        "player_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="searches",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="searches",
                        to="players.player",
                    ),
                ),
                ("takes_bots", models.BooleanField()),
                ("displaced", models.BooleanField(db_default=False, default=False)),
                ("moved_from", models.UUIDField(null=True)),
                ("dealt_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="marks",
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name="game",
            name="name",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="game",
            name="organiser",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="organised",
                to="players.player",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="wants_rating",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="invitation",
            name="holds_seat",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="invitation",
            name="sent_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("organiser__isnull", False)),
                fields=["organiser"],
                name="game_organiser",
            ),
        ),
        migrations.AddIndex(
            model_name="search",
            index=models.Index(
                condition=models.Q(("displaced", True)), fields=["player"], name="search_displaced"
            ),
        ),
        migrations.RunSQL([KEEP_SEARCHES, HOLD_SEATS], migrations.RunSQL.noop),
        migrations.RemoveField(model_name="seat", name="takes_bots"),
    ]
