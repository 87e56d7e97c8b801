import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import unoserver.database.clock

LINK = """
    ALTER TABLE games_report DROP CONSTRAINT player_id_is_a_player,
    ADD CONSTRAINT player_id_is_a_player FOREIGN KEY (player_id) REFERENCES players_player
    ON DELETE {}
"""


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("games", "0016_fill_results"),
        ("players", "0012_proof"),
    ]

    operations = [
        migrations.CreateModel(
            name="QueueMail",
            fields=[
                (
                    "moderator",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("due_at", models.DateTimeField(db_default=unoserver.database.clock.Now())),
                ("attempts", models.IntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="report",
            name="kept_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="report",
            name="player",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="players.player",
            ),
        ),
        migrations.RunSQL(LINK.format("SET NULL"), LINK.format("CASCADE")),
        migrations.AddIndex(
            model_name="report",
            index=models.Index(
                condition=models.Q(("player", None)), fields=["kept_until"], name="report_of_nobody"
            ),
        ),
    ]
