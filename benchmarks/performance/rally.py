"""A practice game in which two wilds go round for ever, so that its moves are known beforehand."""

import time
import uuid
from dataclasses import dataclass

from benchmarks.connection import Answer, Connection
from unoserver.reading import Json

_POSITION = {
    "hands": [["wild", "blue-1", "blue-2"], ["blue-3"]],
    "top_card": "wild",
    "color": "red",
}
_WILD, _DRAW = {"type": "play", "card": "wild", "color": "red", "uno": True}, {"type": "draw"}
_TURNS = [(0, _WILD), (1, _DRAW), (1, _WILD), (0, _DRAW)]


async def guests(connection: Connection, count: int) -> list[str]:
    return [(await connection.call("POST", "/players", ""))["token"] for _ in range(count)]


@dataclass
class Rally:
    path: str
    tokens: list[str]
    seq: int
    made: int = 0

    @classmethod
    async def between(cls, tokens: list[str], connection: Connection, **more: object) -> "Rally":
        body: Json = {"seats": 2, "position": _POSITION, **more}
        game = await connection.call("POST", "/games", tokens[0], body)
        path, code = f"/games/{game['id']}", {"invite_code": game["invite_code"]}
        return cls(
            path, tokens, (await connection.call("POST", f"{path}/join", tokens[1], code))["seq"]
        )

    async def try_move(self, connection: Connection) -> Answer:
        seat, move = _TURNS[self.made % len(_TURNS)]
        key = f"Idempotency-Key: {uuid.uuid4()}"
        answer = await connection.send("POST", f"{self.path}/moves", self.tokens[seat], move, key)
        if answer.status == 201:
            self.made, self.seq = self.made + 1, answer.body["game"]["seq"]
        return answer

    async def move(self, connection: Connection) -> float:
        """Make the next move, repeating it if it is shed, and say how long that took."""
        sent = time.perf_counter()
        while (answer := await self.try_move(connection)).status == 503:
            pass
        assert answer.status == 201, answer.body
        return time.perf_counter() - sent
