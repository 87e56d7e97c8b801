import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_errands"),
        ("players", "0011_closed_accounts"),
    ]

    operations = [
        migrations.CreateModel(
            name="DeviceChange",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id",
                        "game_id",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.IntegerField()),
                ("device_id", models.UUIDField(null=True)),
                ("name", models.TextField()),
                ("signed_in_at", models.DateTimeField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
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
        migrations.RunSQL(
            "ALTER TABLE games_devicechange ADD CONSTRAINT player_id_exists "
            "FOREIGN KEY (player_id) REFERENCES players_player ON DELETE CASCADE",
            migrations.RunSQL.noop,
        ),
    ]
