from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0007_who_may_invite")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="bot",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
