"""One person, played by this program, against three bots."""

import secrets
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from rich.console import Console
from rich.text import Text

from games.commands.demo.client import Client, Conflict
from games.commands.demo.colors import colored
from games.engine.cards import COLOR_OF
from games.engine.narration import narrate

BOTS = ["easy", "medium", "easy"]
NAMES = ["Ada", "Easy Eli", "Medium Mo", "Easy Eve"]
_POLL_SECONDS = 0.03


def play_demo(url: str, target_score: int, pause: float) -> None:
    console = Console(highlight=False, soft_wrap=True)
    client = Client(url, lambda: console.print("The server is not answering. Waiting for it…"))
    client.sign_up()
    path = _start_game(client, target_score)
    console.print(Text(f"{NAMES[0]} plays three bots to {target_score}, at /api/v1{path}"))

    told = -1
    while True:
        page = client.call("GET", f"{path}/events?after={told}&include=game")
        for event in page["events"]:
            console.print(colored(event, narrate(event, NAMES)))
            told = event["seq"]
            time.sleep(pause)
        game = page["game"]
        if page["has_more"]:
            continue
        if game["status"] != "active":
            return
        if move := _choose(game["me"]):
            with suppress(Conflict):
                client.call("POST", f"{path}/moves", {**move, "expected_seq": game["seq"]})
        else:
            time.sleep(_POLL_SECONDS)


def _start_game(client: Client, target_score: int) -> str:
    table = {"seats": len(NAMES), "bots": BOTS, "start": "by_host"}
    game = client.call("POST", "/games", {**table, "rules": {"target_score": target_score}})
    path = f"/games/{game['id']}"
    entropy = {"entropy": secrets.token_hex(32), "commitment": game["commitment"]}
    client.call("POST", f"{path}/entropy", entropy)
    client.call("POST", f"{path}/start")
    return path


def _choose(me: dict[str, Any]) -> dict[str, Any] | None:
    """Pick one of the legal moves, which the server has listed."""
    held = Counter(COLOR_OF.get(card) for card in me["hand"])

    def liking(move: dict[str, Any]) -> tuple[bool, bool, bool, int]:
        color = move.get("color") or COLOR_OF.get(move.get("card", ""))
        return move["type"] == "catch_uno", "card" in move, "color" not in move, held[color]

    best = max(me["legal_moves"], key=liking, default=None)
    return best and {**best, "uno": True}
