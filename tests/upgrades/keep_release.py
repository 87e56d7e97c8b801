"""Keeps this release's database, schema and records, for later releases' tests to open.

Run it once for a release: `.venv/bin/python -m tests.upgrades.keep_release`.
"""

import gzip
import json
import re
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

from unoserver.roles import set_up_django

set_up_django()

from players.tokens import digest_of  # noqa: E402
from tests.support.api import OverHttp, User, seat  # noqa: E402
from tests.support.server import Server, eventually  # noqa: E402
from unoserver.local.binaries import find_binaries  # noqa: E402

RELEASE, HERE = version("uno-game-server"), Path(__file__).parent
HANDS = ["wild-draw4 red-1 blue-2", "red-3 green-4 blue-5"]
PILE = "red-9 green-1 green-2 green-3 yellow-1 yellow-2 yellow-3 yellow-4"
SHORT = {"max_rounds": 1, "hand_size": 3}


def play(users, game, moves):
    for _ in range(moves):
        if (view := users[0].get(game))["status"] == "active":
            mover = users[view["turn"]]
            mover.post(f"{game}/moves", {**mover.get(game)["me"]["legal_moves"][0], "uno": True})


def fill(ada, bob, cat):
    """Make a game in every phase, and what is kept between players. Give the records to keep."""
    pair = [ada, bob]
    ada.invite(cat, waiting := seat(pair, seats=4, rules=SHORT))
    play(pair, seat(pair, preset="party", rules={"turn_seconds": 86400, "max_rounds": 3}), 40)
    ada.move(seat(pair, HANDS, draw=PILE, rules=SHORT), "draw")
    ada.move(seat(pair, HANDS, draw=PILE, rules=SHORT), "play", "wild-draw4", color="blue")
    seat(pair, HANDS, top=None, draw=f"wild {PILE}", rules=SHORT)
    seat([ada, cat], preset="slow")
    ada.befriend(bob)
    bob.post("/reports", {"player": cat.id, "reason": "other", "text": "A report to keep."})
    cat.post("/me/recovery-code")

    cancelled = seat([ada, cat], seats=3)
    ada.post(f"{cancelled}/remove-player", {"seat": 1})
    ada.post(f"{cancelled}/cancel")
    finished = seat(pair, rules=SHORT, visibility="public")
    play(pair, finished, 1000)
    limited = seat(pair, rules={"time_limit_seconds": 1})
    eventually(lambda: ada.get(limited)["status"] == "finished")
    bob.block(cat)
    assert ada.get(waiting)["status"] == "waiting"
    games = {"removed-player": cancelled, "one-round": finished, "time-limit": limited}
    return {name: ada.get(f"{game}/record") for name, game in games.items()}


def keep(path, content):
    with path.open("xb") as file:
        file.write(content)


with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
    nobody = User(OverHttp(server.url))
    users = {name: nobody.sign_up(name) for name in ("ada", "bob", "cat")}
    records, schema = fill(*users.values()), nobody.transport.send("GET", "/api/v1/schema", b"", {})
    with server.cursor() as cursor:
        for name, user in users.items():
            cursor.execute(
                "UPDATE players_token SET digest = %s WHERE player_id = %s",
                [digest_of(f"uno_{name}"), user.id],
            )
    options = ["--inserts", "--no-owner", "--exclude-schema=pgmq"]
    dump = subprocess.check_output([find_binaries(None) / "pg_dump", *options, server.database_url])

# Lines for psql alone, which the tests do without.
dump = re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump)
keep(HERE / f"database-{RELEASE}.sql.gz", gzip.compress(dump))
keep(HERE / f"openapi-{RELEASE}.json", schema[2])
keep(HERE / f"newly-stated-since-{RELEASE}.txt", b"")
for name, record in records.items():
    keep(HERE.parent / "records" / f"{name}-{RELEASE}.json", json.dumps(record).encode())
