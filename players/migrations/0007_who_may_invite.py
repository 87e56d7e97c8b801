from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_end_streams"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="takes_invitations_from",
            field=models.TextField(db_default="anyone", default="anyone"),
        ),
    ]
