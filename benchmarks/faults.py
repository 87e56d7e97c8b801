"""Plays games through two web processes and two workers while every part is killed in turn,
the disk is filled, PostgreSQL is frozen, and its clock is stepped both ways. Then it kills
the workers in the middle of seating each round of a tournament, and of deleting an account.

Run it with `.venv/bin/python -m benchmarks.faults`. It needs `redis-server`, and exits 1 unless
every acknowledged move is there exactly once, nobody has been timed out by a fault, every game has
finished, `audit` is clean, and an export passes `verify --log --complete`.
"""

import argparse
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path
from random import Random
from typing import Any

import httpx

from benchmarks import hardships, killed_deletion, killed_seating
from unoserver.roles import set_up_django

ROLES = ["web 1", "web 2", "worker 1", "worker 2"]
RULES = {"hand_size": 4, "max_rounds": 1, "turn_seconds": 6, "uno_window_seconds": 1}
PLAYERS_AT_ONCE = 16


class Stalled(Exception):
    pass


class Player:
    """One person against a bot, who now and then lets the timer move."""

    def __init__(self, urls: list[str], seed: int, patience: float) -> None:
        self._urls, self._random, self._patience = urls, Random(seed), patience
        self._http = httpx.Client(timeout=15, trust_env=False)
        self.acknowledged: list[tuple[int, str]] = []
        self.retries = self.turns_let_go = 0

    def call(self, method: str, path: str, body: object = None) -> Any:
        headers, give_up = {"Idempotency-Key": str(uuid.uuid4())}, time.monotonic() + 120
        while time.monotonic() < give_up:
            url = f"{self._random.choice(self._urls)}/api/v1{path}"
            try:
                response = self._http.request(method, url, json=body, headers=headers)
                if response.status_code != 503:
                    assert response.status_code in (200, 201, 409), response.text
                    return response.json()
            except httpx.TransportError:
                pass
            self.retries += 1
            time.sleep(0.2)
        raise Stalled("no web process answered for two minutes")

    def play(self) -> None:
        self._http.headers["Authorization"] = f"Bearer {self.call('POST', '/players')['token']}"
        game = self.call("POST", "/games", {"seats": 2, "bots": ["medium"], "rules": RULES})
        self.path = f"/games/{game['id']}"
        while game["status"] == "active":
            if not (moves := game["me"]["legal_moves"]):
                game = self._wait(game)
            elif game["turn"] == 0 and game["turn_deadline"] and self._random.random() < 0.04:
                self.turns_let_go += 1
                turn_id = game["turn_id"]
                while game["turn_id"] == turn_id:
                    game = self._wait(game)
            else:
                game = self._move(moves[0])

    def _move(self, move: dict[str, Any]) -> Any:
        # With no guard, so that the idempotency key alone has to keep it single.
        answer = self.call(
            "POST", f"{self.path}/moves", {**move, "uno": self._random.random() < 0.8}
        )
        if "events" not in answer:
            return self.call("GET", self.path)
        self.acknowledged.append((answer["events"][0]["seq"], move["type"]))
        return answer["game"]

    def _wait(self, game: Any) -> Any:
        give_up = time.monotonic() + self._patience
        while time.monotonic() < give_up:
            page = self.call("GET", f"{self.path}/events?after={game['seq']}&wait=2&include=game")
            if page["events"]:
                return page["game"]
        raise Stalled(f"{self.path} stalled at seq {game['seq']}")


def cause_faults(cluster: Any, done: threading.Event, pause: float, disk: bool) -> Counter[str]:
    """At least one of each, and more until `done`."""
    from tests.support.server import eventually

    caused: Counter[str] = Counter()
    faults = [*(name for name in cluster.parts if name != "scheduler 2"), "flush"]
    faults += [name for name in hardships.HARDSHIPS if disk or name != "full disk"]
    if "scheduler 1" not in cluster.parts:
        # A gap waits for a timer, which nothing would fire.
        faults = [name for name in faults if name not in hardships.GAPS]
    while len(caused) < len(faults) or not done.is_set():
        name = faults[caused.total() % len(faults)]
        time.sleep(pause)
        if name == "flush":
            cluster.flush_broker()
        elif name in hardships.HARDSHIPS:
            eventually(cluster.ready)
            hardships.HARDSHIPS[name](cluster)
        else:
            cluster.kill(name)
            time.sleep(pause / 2)
            cluster.parts[name].start()
        caused[name] += 1
    return caused


def fault_run(
    games: int,
    sweep: bool = True,
    each_once: bool = False,
    patience: float = 120,
    disk: bool = False,
) -> list[str]:
    """What went wrong."""
    from games.audit.verify import verify
    from tests.support.cluster import Cluster
    from tests.support.server import eventually, run

    roles = ROLES + (["scheduler 1", "scheduler 2"] if sweep else [])
    with (
        tempfile.TemporaryDirectory() as folder,
        hardships.small_disk(Path(folder)) if disk else nullcontext(),
        Cluster(Path(folder), roles, UNO_RATE_LIMITS="off") as cluster,
        ThreadPoolExecutor(PLAYERS_AT_ONCE + 1) as threads,
    ):
        players, done = (
            [Player(cluster.urls, seed, patience) for seed in range(games)],
            threading.Event(),
        )
        if each_once:
            done.set()
        faults = threads.submit(cause_faults, cluster, done, 1.5 if each_once else 3, disk)
        played = [threads.submit(player.play) for player in players]
        wrong = [repr(error) for game in played if (error := game.exception())]
        done.set()
        print(f"Faults: {dict(faults.result())}")
        # Each gap plays a game of its own.
        games += sum(faults.result()[name] for name in hardships.GAPS)

        makers: Counter[str] = Counter()
        for player in players if not wrong else ():
            record = player.call("GET", f"{player.path}/record")
            # A bot or a timer that moved twice would have moved out of turn, and fail here.
            verify(record)
            mine = [(it["seq"], it["type"]) for it in record["moves"][1:] if it["by"] == "player"]
            if mine != player.acknowledged:
                wrong.append(f"{player.path} has {mine}, but acknowledged {player.acknowledged}")
            timeouts = sum(move["type"] == "timeout" for move in record["moves"])
            if timeouts > player.turns_let_go:
                wrong.append(f"{player.path} timed out in a turn that its player meant to take")
            makers.update(move["by"] for move in record["moves"][1:])
        if sweep:
            eventually(cluster.ready)
            wrong += killed_seating.cause(cluster) + killed_deletion.cause(cluster)
            games += killed_seating.GAMES + killed_deletion.GAMES
        audit = run("audit", **cluster.settings)
        print(f"Moves: {dict(makers)}. Requests repeated: {sum(it.retries for it in players)}.")
        print(audit.stdout + audit.stderr, end="")
        clean = audit.returncode == 0 and f"replayed: {games}." in audit.stdout
        wrong += [] if clean else ["The audit is not clean."]
        return wrong or check_the_log(cluster, games)


def check_the_log(cluster: Any, games: int) -> list[str]:
    """Say what is wrong, unless the public log has each exported game and no other."""
    from tests.support.server import eventually, run

    eventually(cluster.ready)
    url, export, keys = cluster.urls[0], cluster.folder / "export", cluster.folder / "keys"
    keys.write_bytes(httpx.get(f"{url}/api/v1/keys", trust_env=False).content)
    run("export", export, **cluster.settings)
    verified = run("verify", export, "--keys", keys, "--log", url, "--complete")
    print(*verified.stdout.splitlines()[-2:], verified.stderr, sep="\n", end="")
    size = int(httpx.get(f"{url}/log/checkpoint", trust_env=False).text.splitlines()[1])
    is_whole = verified.returncode == 0 and size == len(export.read_bytes().splitlines()) == games
    return [] if is_whole else [f"The export and the log, of {size} entries, do not agree."]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--no-sweep", action="store_true", help="show that the run can fail")
    parser.add_argument("--no-disk", action="store_true", help="fill no disk, as that needs root")
    arguments = parser.parse_args()
    set_up_django()
    wrong = fault_run(
        arguments.games,
        not arguments.no_sweep,
        patience=20 if arguments.no_sweep else 120,
        disk=not arguments.no_disk,
    )
    print(*wrong, f"{len(wrong)} things went wrong.", sep="\n")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
