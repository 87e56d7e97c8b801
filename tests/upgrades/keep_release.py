"""Keeps this release's database, backup, browser storage, schema and records, for later tests.

Run it once for a release: `.venv/bin/python -m tests.upgrades.keep_release`. It needs a whole
Chromium. Point UNO_POSTGRES_BIN at the oldest PostgreSQL that is supported, since an older one
cannot read a newer one's backup.
"""

import gzip
import json
import re
import subprocess
import tempfile
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from secrets import token_hex

from unoserver.roles import set_up_django

set_up_django()

from games.engine.promises import promise_of  # noqa: E402
from players.tokens import digest_of  # noqa: E402
from tests.browser.chromium import Profile, running_chromium  # noqa: E402
from tests.support.api import OverHttp, User, seat  # noqa: E402
from tests.support.server import Server, eventually, run  # noqa: E402
from tests.upgrades import installation  # noqa: E402
from tests.upgrades.installation import SHORT, play  # noqa: E402
from unoserver.local.binaries import find_binaries  # noqa: E402

RELEASE, HERE = version("uno-game-server"), Path(__file__).parent
HANDS = ["wild-draw4 red-1 blue-2", "red-3 green-4 blue-5"]
PILE = "red-9 green-1 green-2 green-3 yellow-1 yellow-2 yellow-3 yellow-4"


def fill(ada, bob, cat):
    """Make a game in every phase, and what is kept between players. Give the records to keep."""
    pair = [ada, bob]
    ada.invite(cat, waiting := seat(pair, seats=4, rules=SHORT))
    play(pair, seat(pair, preset="party", rules={"turn_seconds": 86400, "max_rounds": 3}), 40)
    ada.move(seat(pair, HANDS, draw=PILE, rules=SHORT), "draw")
    ada.move(seat(pair, HANDS, draw=PILE, rules=SHORT), "play", "wild-draw4", color="blue")
    seat(pair, HANDS, top=None, draw=f"wild {PILE}", rules=SHORT)
    seat([ada, cat], preset="slow")
    hosted = cat.post("/games", {"seats": 3, "host_plays": False, "name": "Club", "rules": SHORT})
    for user in pair:
        promise = {"invite_code": hosted["invite_code"], "entropy_hash": promise_of(user.id)}
        user.post(f"/games/{hosted['id']}/join", promise)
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
    promised = play_promised(ada, bob)
    bob.block(cat)
    assert ada.get(waiting)["status"] == "waiting"
    games = {"removed-player": cancelled, "one-round": finished, "time-limit": limited}
    games["promised"] = promised
    return {name: ada.get(f"{game}/record") for name, game in games.items()}


def play_promised(ada, bob):
    """Play a game in which Ada shows her promise, and Bob keeps his back."""
    entropy, setup = token_hex(32), {"seats": 2, "rules": SHORT}
    made = ada.post("/games", {**setup, "entropy_hash": promise_of(entropy)})
    game, code = f"/games/{made['id']}", made["invite_code"]
    bob.post(f"{game}/join", {"invite_code": code, "entropy_hash": promise_of(token_hex(32))})
    ada.post(f"{game}/entropy", {"entropy": entropy, "commitment": made["commitment"]})
    eventually(lambda: ada.get(game)["status"] == "active")
    play([ada, bob], game, 1000)
    return game


def keep(path, content):
    with path.open("xb") as file:
        file.write(content)


def keep_database(folder):
    with Server(folder) as server:
        nobody = User(OverHttp(server.url))
        users = {name: nobody.sign_up(name) for name in ("ada", "bob", "cat")}
        records, schema = (
            fill(*users.values()),
            nobody.transport.send("GET", "/api/v1/schema", b"", {}),
        )
        with server.cursor() as cursor:
            for name, user in users.items():
                cursor.execute(
                    "UPDATE players_token SET digest = %s WHERE player_id = %s",
                    [digest_of(f"uno_{name}"), user.id],
                )
        options = ["--inserts", "--no-owner", "--exclude-schema=pgmq"]
        dump = subprocess.check_output(
            [find_binaries(None) / "pg_dump", *options, server.database_url]
        )

    # Lines for psql alone, which the tests do without.
    dump = re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump)
    keep(HERE / f"database-{RELEASE}.sql.gz", gzip.compress(dump))
    keep(HERE / f"openapi-{RELEASE}.json", schema[2])
    keep(HERE / f"newly-stated-since-{RELEASE}.txt", b"")
    for name, record in records.items():
        keep(HERE.parent / "records" / f"{name}-{RELEASE}.json", json.dumps(record).encode())


def keep_installation(folder):
    """Keep a backup, with what its apps were answered and what its browser stored."""
    with Server(folder) as server, running_chromium() as chromium:
        browser = installation.use_the_browser(server, Profile(chromium, folder / "profile"))
        apps = installation.use_the_api(server)
        apps["moderator"] = installation.appoint_a_moderator(server, apps["tokens"])
        apps["tournament"] = installation.begin_a_tournament(server)
        apps["log_state"] = installation.watch_the_log(server, folder)
        apps["kept_at"] = datetime.now(UTC).isoformat()
        saved = run("backup", folder / "backup", "--data-dir", server.data)
        assert saved.returncode == 0, saved.stderr
    keep(HERE / f"backup-{RELEASE}.tar", (folder / "backup").read_bytes())
    keep(HERE / f"browser-{RELEASE}.json", json.dumps(browser, indent=1).encode())
    keep(HERE / f"answers-{RELEASE}.json.gz", gzip.compress(json.dumps(apps).encode()))


if __name__ == "__main__":
    for keep_part in (keep_installation, keep_database):
        with tempfile.TemporaryDirectory() as scratch:
            keep_part(Path(scratch))
