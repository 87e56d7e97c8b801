from importlib import import_module

import pgtrigger.migrations
from django.db import migrations

# The trigger emptied a likeness for the scheduler to work out again, and some may still wait.
fill = import_module("players.migrations.0005_likenesses").fill


class Migration(migrations.Migration):
    atomic = False

    dependencies = [
        ("players", "0008_bot_accounts"),
    ]

    operations = [
        pgtrigger.migrations.RemoveTrigger(model_name="player", name="forget_stale_likeness"),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
