"""Bare HTTP/1.1, as a real client would take much of the processor that is being measured."""

import asyncio
import gzip
import itertools
import uuid
from typing import Any, NamedTuple

import orjson

# Give it to the server, so that the rate limits can stay on for thousands of players.
BEHIND_A_PROXY = {"UNO_TRUSTED_PROXIES": "127.0.0.1"}
_requests = itertools.count()


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: Any


class Connection:
    def __init__(self, port: int, address: str | None = None) -> None:
        """With no `address`, each request seems to come from another."""
        self._port, self._address = port, address
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()

    async def _ask(
        self, method: str, path: str, token: str, body: object, header: str
    ) -> tuple[int, dict[str, str]]:
        # The server closes a connection that has been idle for long.
        if self._streams is None or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._streams
        content = orjson.dumps(body) if body else b""
        lines = (
            f"{method} /api/v1{path} HTTP/1.1",
            "Host: uno",
            "Accept-Encoding: gzip",
            f"Authorization: Bearer {token}",
            f"X-Forwarded-For: {self._address or f'2001:db8:{next(_requests) % 1000}::1'}",
            f"Content-Length: {len(content)}",
            header,
        )
        writer.write("\r\n".join(filter(None, lines)).encode() + b"\r\n\r\n" + content)
        status, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, value in (it.split(": ", 1) for it in fields)}
        return int(status.split()[1]), headers

    async def _chunk(self) -> bytes:
        assert self._streams
        size = int(await self._streams[0].readline(), 16)
        return (await self._streams[0].readexactly(size + 2))[:-2]

    async def send(
        self, method: str, path: str, token: str, body: object = None, header: str = ""
    ) -> Answer:
        """Make a request. The body of a download is read and thrown away."""
        status, headers = await self._ask(method, path, token, body, header)
        while "transfer-encoding" in headers and await self._chunk():
            pass
        assert self._streams
        content = await self._streams[0].readexactly(int(headers.get("content-length", 0)))
        if content and headers.get("content-encoding") == "gzip":
            content = gzip.decompress(content)
        return Answer(status, headers, content and orjson.loads(content))

    async def open_stream(self, path: str, token: str) -> None:
        status, _ = await self._ask("GET", path, token, None, "")
        assert status == 200, status

    async def message(self) -> bytes:
        """Wait for the stream's next message."""
        while not (message := await self._chunk()).startswith(b"id: "):
            assert message, "the stream has ended"
        return message

    async def hear(self) -> int:
        """Wait for the stream's next message, and give its id."""
        message = await self.message()
        return int(message[4 : message.index(b"\n")])

    async def call(
        self, method: str, path: str, token: str, body: object = None, header: str = ""
    ) -> Any:
        answer = await self.send(method, path, token, body, header)
        assert answer.status < 300, answer.body
        return answer.body

    async def move(self, game: str, token: str, move: object) -> Any:
        """With a key, as a phone sends it."""
        key = f"Idempotency-Key: {uuid.uuid4()}"
        return await self.call("POST", f"{game}/moves", token, move, key)
