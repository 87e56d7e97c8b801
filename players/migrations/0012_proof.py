import django.db.models.deletion
from django.db import migrations, models

import unoserver.database.clock


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0011_closed_accounts"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="start_over_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="start_over_device",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="token",
            name="fresh_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="token",
            name="in_doubt",
            field=models.BooleanField(db_default=False, default=False),
        ),
        # With no default at first, since nobody knows when the present tokens were last used.
        migrations.AddField("token", "last_used_at", models.DateTimeField(null=True)),
        migrations.AlterField(
            model_name="token",
            name="last_used_at",
            field=models.DateTimeField(db_default=unoserver.database.clock.ThisHour(), null=True),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("username", models.TextField()),
                ("likeness", models.TextField(db_index=True)),
                ("held_until", models.DateTimeField(db_index=True)),
                ("taken_away", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to="players.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AppleGrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("client_id", models.TextField()),
                ("authorization_code", models.TextField()),
                ("refresh_token", models.TextField(default="")),
                ("due_at", models.DateTimeField(db_default=unoserver.database.clock.Now())),
                ("attempts", models.IntegerField(default=0)),
                (
                    "identity",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="players.identity",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(
                            ("refresh_token", ""), ("identity", None), _connector="OR"
                        ),
                        fields=["due_at"],
                        name="apple_grant_due",
                    )
                ],
            },
        ),
        migrations.RunSQL(
            "ALTER TABLE players_formername ADD CONSTRAINT goes_with_its_player "
            "FOREIGN KEY (player_id) REFERENCES players_player ON DELETE CASCADE",
            migrations.RunSQL.noop,
        ),
        migrations.RunSQL(
            "ALTER TABLE players_applegrant ADD CONSTRAINT outlives_its_identity "
            "FOREIGN KEY (identity_id) REFERENCES players_identity ON DELETE SET NULL",
            migrations.RunSQL.noop,
        ),
    ]
