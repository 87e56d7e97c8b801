import django.db.models.deletion
from django.db import migrations, models

from unoserver.database.clock import Now


class Migration(migrations.Migration):
    """Only names in Python change. The tables and their defaults stay as they are."""

    dependencies = [
        ("players", "0009_last_likenesses"),
    ]

    operations = [
        migrations.AlterModelTable("letter", "players_letter"),
        migrations.RenameModel("Letter", "CodeMail"),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "codemail",
                    "player",
                    models.ForeignKey(
                        "players.player",
                        django.db.models.deletion.CASCADE,
                        null=True,
                        related_name="code_mails",
                        db_constraint=False,
                    ),
                ),
                migrations.AlterField(
                    "codemail", "due_at", models.DateTimeField(db_default=Now(), db_index=True)
                ),
                migrations.AlterField("code", "created_at", models.DateTimeField(db_default=Now())),
                migrations.AlterField(
                    "identity", "created_at", models.DateTimeField(db_default=Now())
                ),
                migrations.AlterField(
                    "spentidtoken",
                    "spent_at",
                    models.DateTimeField(db_default=Now(), db_index=True),
                ),
            ]
        ),
    ]
