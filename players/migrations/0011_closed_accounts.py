from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0010_code_mails"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClosedAccount",
            fields=[
                ("digest", models.BinaryField(primary_key=True, serialize=False)),
            ],
        ),
    ]
