import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0009_people")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="reserved",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="takes_bots",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "active"), ("visibility", "public")),
                fields=["-created_at", "-id"],
                name="game_watchable",
            ),
        ),
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id",
                        "game_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("changed_in", models.BigIntegerField()),
                ("at", models.DateTimeField(db_index=True)),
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
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="players.player",
                    ),
                ),
            ],
        ),
        # Made here and not by Django, so that it cascades when release 0.1.0 deletes a player.
        migrations.RunSQL(
            "ALTER TABLE games_departure ADD CONSTRAINT player_id_is_a_player "
            "FOREIGN KEY (player_id) REFERENCES players_player ON DELETE CASCADE",
            "ALTER TABLE games_departure DROP CONSTRAINT player_id_is_a_player",
        ),
    ]
