"""One game on a server: taking a seat in it, keeping up with it, and moving."""

import asyncio
import secrets
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress

from games.bots.own import BotFault, OwnBot
from games.commands.bot.api import Api, Refused, say
from games.engine.moves import TURN_MOVES, Move
from games.engine.promises import promise_of
from games.engine.words import UNFINISHED
from unoserver.reading import Json

Ask = Callable[[Json, list[Json]], Awaitable[Move | None]]


class Seat:
    """The bot's part in one game, kept until that is over.

    A restart loses only the entropy that was promised, and a new promise then replaces it.
    """

    def __init__(self, api: Api, game_id: str, bot: OwnBot, ask: Ask) -> None:
        self.game_id, self._path = game_id, f"/games/{game_id}"
        self._api, self._bot, self._ask = api, bot, ask
        self._game: Json = {}
        # The round's events, and the last `seq` of all that have been read.
        self._events: list[Json] = []
        self._seq = -1
        self._heard: int | None = None
        self._changed = asyncio.Event()
        # The entropy that it has promised. It promises only once, so it never promises a value that
        # was shown, and does not keep replacing the promise of another device of the account.
        self._promised: str | None = None

    @property
    def is_unfinished(self) -> bool:
        return self._game.get("status") in UNFINISHED

    def hear_of(self, seq: int) -> None:
        self._heard = seq
        self._changed.set()

    async def attend(self) -> None:
        """Do all that there is to do, until the game next changes."""
        while self._changed.is_set():
            self._changed.clear()
            seen = self._seq
            try:
                if self._heard != seen:
                    await self._read()
                while self._seq != seen:
                    seen = self._seq
                    await self._act()
            except Refused as refused:
                # An invitation that no longer stands leaves its game out of sight.
                if refused.code != "not_found":
                    say(f"Game {self.game_id}: {refused}")
                self._game, self._events, self._seq = {}, [], -1

    async def _read(self) -> None:
        while True:
            query = f"after={self._seq}&limit=1000&include=game"
            page = await self._api.get(f"{self._path}/events?{query}")
            if page["seq"] < self._seq:
                # The server has been restored from a backup.
                self._events, self._seq = [], -1
                continue
            self._take(page)
            if not page["has_more"]:
                return

    def _take(self, answer: Json) -> None:
        self._game = answer["game"]
        for event in answer["events"]:
            if event["type"] == "round_started":
                self._events = []
            self._events.append(event)
            self._seq = event["seq"]

    async def _act(self) -> None:
        game, me = self._game, self._game["me"]
        # With no seat, only a game's own organiser is shown its code.
        if game["status"] == "waiting" and not me and not game["invite_code"]:
            await self._join()
        elif game["status"] == "waiting" and me:
            await self._promise_or_show()
        elif game["status"] == "finished" and me:
            mine = game["seats"][me["seat"]]
            result = "Won" if mine["outcome"] == "won" else "Did not win"
            say(f"Game {self.game_id}: {result}, with {mine['score']} points.")
        elif me and me["legal_moves"] and not game["rated"]:
            await self._move()

    async def _join(self) -> None:
        entropy = {"entropy": secrets.token_hex(32), "commitment": self._game["commitment"]}
        await self._api.post(f"{self._path}/join", {**entropy, **self._new_promise()})
        say(f"Game {self.game_id}: Took a seat.")

    def _new_promise(self) -> Json:
        self._promised = secrets.token_hex(32)
        return {"entropy_hash": promise_of(self._promised)}

    async def _promise_or_show(self) -> None:
        game, path, entropy = self._game, f"{self._path}/entropy", self._promised
        unshown = game["seats"][game["me"]["seat"]]["entropy_hash"]
        # It is refused if the deal came first, or the game's rules take no promise.
        with suppress(Refused):
            if game["deals_at"] and entropy and unshown == promise_of(entropy):
                await self._api.post(path, {"entropy": entropy, "commitment": game["commitment"]})
            elif not game["deals_at"] and not entropy:
                await self._api.post(path, self._new_promise())

    async def _move(self) -> None:
        game, me = self._game, self._game["me"]
        if game["seats"][me["seat"]]["state"] == "away":
            await self._send({"type": "come_back"})
            return
        try:
            move = await self._ask(game, self._events)
            if move and (refused := await self._send(move.to_json())):
                raise self._bot.refused(move.to_json(), refused.detail, game)
        except BotFault as fault:
            print(f"Game {self.game_id}, at seq {game['seq']}: {fault}", file=sys.stderr)
            # People are waiting, in this game and in the others.
            if game["turn"] == me["seat"]:
                simple = next(it for it in me["legal_moves"] if it["type"] in TURN_MOVES)
                print(f"Trying its first legal move instead: {simple}", file=sys.stderr)
                await self._send(simple)

    async def _send(self, move: Json) -> Refused | None:
        """Make the move, unless the game has moved on. Give the refusal if the move is at fault."""
        seq, guarded = self._seq, {**move, "expected_turn_id": self._game["turn_id"]}
        while True:
            try:
                answer = await self._api.post(f"{self._path}/moves", guarded)
            except Refused as refused:
                await self._read()
                if self._seq != seq:
                    return None
                if refused.code != "catch_too_early":
                    return refused
                await self._wait_to_catch()
                continue
            if answer["events"][0]["seq"] == seq + 1:
                self._take(answer)
            else:
                await self._read()
            return None

    async def _wait_to_catch(self) -> None:
        """Wait for the grace time, or a change. Some of a long one may have passed already."""
        seconds = min(self._game["rules"]["uno_grace_seconds"], 5)
        self._changed.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), seconds)
