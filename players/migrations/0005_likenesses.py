from typing import Any

from django.db import migrations

from players.likeness import likeness


def fill(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects
    while batch := list(players.filter(likeness="").values_list("pk", "username")[:1000]):
        for pk, username in batch:
            players.filter(pk=pk, username=username).update(likeness=likeness(username))


class Migration(migrations.Migration):
    # A row at a time, so that a server that is running is not held up.
    atomic = False

    dependencies = [
        ("players", "0004_recovery_scopes_and_bans"),
    ]

    operations = [
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
