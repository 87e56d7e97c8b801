from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0017_reports_that_stay")]

    operations = [
        migrations.AddField(
            model_name="notice", name="tournament", field=models.UUIDField(null=True)
        ),
    ]
