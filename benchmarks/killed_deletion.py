"""The fault in which every worker is killed halfway through deleting an account."""

import time
from collections.abc import Callable
from typing import Any

import httpx
import psycopg

GAMES = 80
_SECONDS = 60
_LEFT = """
    SELECT (SELECT count(*) FROM games_errand), EXISTS (SELECT FROM players_player WHERE deleted)
"""
_RESIGNED_ONCE = """
    SELECT count(*) FROM games_game game WHERE id = ANY(%s::uuid[]) AND status = 'finished'
        AND (SELECT count(*) FROM games_move WHERE game_id = game.id AND type = 'resign') = 1
"""


def cause(cluster: Any) -> list[str]:
    """Say what went wrong. It leaves `GAMES` more finished games."""
    with (
        httpx.Client(base_url=f"{cluster.urls[0]}/api/v1", timeout=15, trust_env=False) as http,
        psycopg.connect(cluster.database_url, autocommit=True) as database,
    ):

        def left() -> Any:
            return database.execute(_LEFT).fetchone()

        http.headers["Authorization"] = f"Bearer {http.post('/players').json()['token']}"
        table = {"seats": 2, "bots": ["easy"]}
        games = [http.post("/games", json=table).json()["id"] for _ in range(GAMES)]
        http.delete("/me").raise_for_status()
        _wait_until(lambda: left()[0] < GAMES * 3 // 4)
        workers = [name for name in cluster.parts if name.startswith("worker")]
        for name in workers:
            cluster.kill(name)
        unfinished = left()[0]
        print(f"The workers were killed with {unfinished} of a deletion's {GAMES} games to go.")
        for name in workers:
            cluster.parts[name].start()
        _wait_until(lambda: not any(left()))
        holds = {
            "The kill did not come in the middle of the deletion.": 0 < unfinished < GAMES * 3 // 4,
            "The deletion did not finish.": not any(left()),
            "Not each of the deleted account's games was resigned once.": (
                database.execute(_RESIGNED_ONCE, [games]).fetchone() == (GAMES,)
            ),
        }
    return [complaint for complaint, it in holds.items() if not it]


def _wait_until(condition: Callable[[], bool]) -> None:
    give_up = time.monotonic() + _SECONDS
    while not condition() and time.monotonic() < give_up:
        time.sleep(0.01)
