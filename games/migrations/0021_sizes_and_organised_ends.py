from django.db import migrations, models

# Constraints are checked at once, or the indexes could not be made in this transaction.
FILL = """
    SET CONSTRAINTS ALL IMMEDIATE;
    UPDATE games_game SET size = jsonb_array_length(state->'seats') WHERE status = 'waiting';
    UPDATE games_game SET ended_at = updated_at, ended_in = changed_in
    WHERE organiser_id IS NOT NULL AND status IN ('finished', 'cancelled');
"""


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0020_devices_of_moves"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_organiser",
        ),
        migrations.AddField(
            model_name="game",
            name="ended_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="ended_in",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="size",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.RunSQL(FILL, migrations.RunSQL.noop),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                models.F("size"),
                models.Func(
                    "rules",
                    output_field=models.JSONField(),
                    template="(%(expressions)s - 'expiry_seconds' - 'version')",
                ),
                models.F("free_seats"),
                models.F("created_at"),
                models.F("id"),
                condition=models.Q(("free_seats__gt", 0), ("visibility", "public")),
                name="game_to_match",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("organiser__isnull", False)),
                fields=["organiser", "id"],
                name="game_organised",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("organiser__isnull", False)),
                fields=["organiser", "status", "-ended_at", "id"],
                name="game_organised_history",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("organiser__isnull", False)),
                fields=["organiser", "ended_in"],
                name="game_organised_changes",
            ),
        ),
    ]
