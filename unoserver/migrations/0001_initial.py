from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Backup",
            fields=[
                ("made_at", models.DateTimeField(primary_key=True, serialize=False)),
                ("finished", models.BooleanField(db_default=False)),
            ],
        ),
        migrations.CreateModel(
            name="KeyInForce",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("fingerprint", models.TextField()),
                ("folder", models.TextField()),
            ],
        ),
    ]
