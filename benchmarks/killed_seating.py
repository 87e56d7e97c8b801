"""The fault in which every worker is killed halfway through seating each round of a tournament."""

import time
from collections import Counter
from typing import Any

import httpx
import psycopg

_ENTRANTS, _ROUNDS = 60, 2
_TABLES = _ENTRANTS // 2
GAMES = _TABLES * _ROUNDS
# Nobody moves, so the time limit ends each game.
_TOURNAMENT = {"name": "Faults", "rounds": _ROUNDS, "table_size": 2, "round_seconds": 2}
_SECONDS = 90
_MADE = "SELECT count(*) FROM games_game WHERE marks->'tournament'->>'round' = %s::text"
_SEATED = """
    SELECT player_id::text FROM games_seat JOIN games_game ON id = game_id
    WHERE marks->'tournament'->>'round' = %s::text
"""


def cause(cluster: Any) -> list[str]:
    """Say what went wrong. It leaves `GAMES` more finished games."""
    with (
        httpx.Client(base_url=f"{cluster.urls[0]}/api/v1", timeout=15, trust_env=False) as http,
        psycopg.connect(cluster.database_url, autocommit=True) as database,
    ):

        def call(method: str, path: str, caller: Any, body: object = None) -> Any:
            headers = {"Authorization": f"Bearer {caller['token']}"}
            return http.request(method, path, json=body, headers=headers).raise_for_status().json()

        def made(number: int) -> int:
            return database.execute(_MADE, [number]).fetchall()[0][0]

        organiser, *entrants = (http.post("/players").json() for _ in range(1 + _ENTRANTS))
        tournament = call("POST", "/tournaments", organiser, _TOURNAMENT)
        path, code = f"/tournaments/{tournament['id']}", tournament["invite_code"]
        for entrant in entrants:
            call("POST", f"{path}/join", entrant, {"invite_code": code})
        call("POST", f"{path}/start", organiser)

        give_up, at_kills = time.monotonic() + _SECONDS, []
        workers = [name for name in cluster.parts if name.startswith("worker")]
        for number in range(1, _ROUNDS + 1):
            while made(number) < _TABLES // 5 and time.monotonic() < give_up:
                time.sleep(0.005)
            for name in workers:
                cluster.kill(name)
            at_kills.append(made(number))
            for name in workers:
                cluster.parts[name].start()
        print(f"The workers were killed with {at_kills} of each round's {_TABLES} tables made.")
        while (status := call("GET", path, organiser)["status"]) == "active":
            if time.monotonic() > give_up:
                break
            time.sleep(0.2)

        everyone = Counter(it["player"]["id"] for it in entrants)
        rows = call("GET", f"{path}/standings?limit=100", organiser)["results"]
        scored = [sum(it["points"] is not None for it in row["rounds"]) for row in rows]
        holds = {
            "A kill was not in the middle of seating.": all(0 < it < _TABLES for it in at_kills),
            "The tournament did not finish.": status == "finished",
            "Not each entrant had one seat in each round.": all(
                Counter(it for (it,) in database.execute(_SEATED, [number])) == everyone
                for number in range(1, _ROUNDS + 1)
            ),
            "Not each entrant was scored in each round.": scored == [_ROUNDS] * _ENTRANTS,
        }
    return [complaint for complaint, it in holds.items() if not it]
