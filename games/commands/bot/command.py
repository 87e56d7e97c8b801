"""Starting `bot`. The function runs on the main thread, and the network on another."""

import asyncio
import os
import re
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Thread

from games.bots.own import BotFault, OwnBot
from games.commands.bot.account import play_all
from games.commands.bot.api import Api
from games.commands.bot.tournament import Link
from games.engine.moves import Move
from unoserver.failure import Failure
from unoserver.reading import Json

_LOCAL = "http://127.0.0.1:8000"


def run_bot(function: str, url: str | None, tournament: str | None = None) -> None:
    """Play until interrupted, the server no longer takes the token, or the tournament is over."""
    try:
        bot = OwnBot.named(function)
    except BotFault as fault:
        raise Failure(str(fault)) from None
    link = None if tournament is None else Link.read(tournament)
    api = Api((link.server if link else _LOCAL) if url is None else url, _token())
    # So the function needs no locks, Ctrl-C reaches it, and a slow one keeps no request waiting.
    for_main_thread: SimpleQueue[Callable[[], object] | None] = SimpleQueue()

    def answer(future: Future[Move | None], game: Json, events: list[Json]) -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(bot.ask(game, events))
            except BotFault as fault:
                future.set_exception(fault)

    async def ask(game: Json, events: list[Json]) -> Move | None:
        future: Future[Move | None] = Future()
        for_main_thread.put(partial(answer, future, game, events))
        return await asyncio.wrap_future(future)

    def network() -> None:
        try:
            asyncio.run(play_all(api, bot, ask, link))
            for_main_thread.put(None)
        except Exception as error:
            for_main_thread.put(partial(_raise, error))

    Thread(target=network, daemon=True).start()
    while work := for_main_thread.get():
        work()


def _raise(error: Exception) -> None:
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    raise error


def _token() -> str:
    typed = os.environ.get("UNO_TOKEN", "").strip().strip("\"'")
    token = re.sub(r"(?i)^bearer\s+", "", typed)
    if not re.fullmatch("[!-~]+", token):
        raise Failure("Set UNO_TOKEN to a token with the scope play, from POST /api/v1/me/devices.")
    return token
