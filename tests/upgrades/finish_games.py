"""Plays every game in DATABASE_URL to its end, verifies it, and prints the phase that it was in."""

import json

from unoserver.roles import set_up_django

set_up_django()

from django.db import connection  # noqa: E402

from games.audit.verify import verify  # noqa: E402
from games.store.models import Game  # noqa: E402
from tests.support.api import InProcess, User, work  # noqa: E402
from tests.support.clock import Clock  # noqa: E402
from unoserver.tasks import Task  # noqa: E402

# This process does the worker's part itself.
Task.send = lambda *task: None
clock, phases = Clock(connection.cursor), []
clock.stop()
clock.advance(days=3650)

for stored in Game.objects.all():
    game, seats = f"/games/{stored.id}", stored.seats.order_by("number")
    users = {seat.number: User(InProcess(), f"uno_{seat.player.username}") for seat in seats}
    view = users[0].get(game)
    phases.append(view["phase"] or view["status"])
    if view["status"] == "waiting":
        organiser = view["organiser"] and User(InProcess(), f"uno_{view['organiser']['username']}")
        view = (organiser or users[0]).post(f"{game}/start")
    while view["status"] in ("waiting", "active"):
        if mover := users.get(view["turn"]):
            mover.post(f"{game}/moves", {**mover.get(game)["me"]["legal_moves"][0], "uno": True})
        else:
            clock.advance(minutes=1)
            work(game)
        view = users[0].get(game)
    verify(users[0].get(f"{game}/record"))

print(json.dumps(phases))
