"""How `bot` promises entropy and shows it, at a table that is played by the test."""

import asyncio

from games.bots.own import OwnBot
from games.commands.bot.account import play_all
from games.engine.promises import promise_of


class WaitingTable:
    """An `Api` with one game. Its stream tells of each change only once the bot is idle."""

    url = ""

    def __init__(self, *changes):
        self.seat, self.sent, self._changes, self._seq = {"entropy_hash": None}, [], changes, 0
        self.game = {"status": "waiting", "me": {"seat": 0}, "seats": [self.seat]}
        self.game.update(commitment="c", deals_at=None)

    async def get(self, path):
        if path == "/me":
            return {"username": "robin", "bot": True}
        event = {"type": "player_joined", "seq": self._seq}
        return {"seq": self._seq, "game": self.game, "events": [event], "has_more": False}

    async def post(self, path, body):
        if path.endswith("/entropy"):
            self.sent.append(body)
            self.seat["entropy_hash"] = body.get("entropy_hash")

    async def stream(self, path):
        for change in self._changes:
            change(self)
            self._seq += 1
            yield {"gone": [], "games": [{"id": "g", "seq": self._seq, "status": "waiting"}]}
            await asyncio.sleep(0)


def stays(table):
    pass


def closes(table):
    table.game["deals_at"] = "soon"


def another_device_promises(table):
    table.seat["entropy_hash"] = "theirs"


def sent_to(table):
    asyncio.run(play_all(table, OwnBot("operator:add", ""), None))
    return table.sent


def test_it_promises_once_and_shows_that_value_when_the_table_closes():
    promise, shown = sent_to(WaitingTable(stays, stays, stays, closes))
    assert promise == {"entropy_hash": promise_of(shown["entropy"])}


def test_it_does_not_fight_another_device_for_the_promise():
    assert len(sent_to(WaitingTable(stays, another_device_promises, stays, closes))) == 1
