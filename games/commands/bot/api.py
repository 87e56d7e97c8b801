"""The server, as a bot reaches it. A request is repeated, under one key, until it is answered."""

import asyncio
import json
import random
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import suppress

import httpx

from games.commands.addresses import may_use_proxy, server_at
from unoserver.failure import Failure
from unoserver.reading import Json

# How long a server may take to appear. Once it has answered, it is waited for without end.
_STARTING_SECONDS = 15
_LONGEST_PAUSE = 5
# The server sends a comment every 15 seconds, so a stream this silent is dead.
_SILENT_SECONDS = 45
# The stream takes one, and the games share the rest.
_CONNECTIONS = 8


class Refused(Exception):
    """The server said no, and would say so again."""

    def __init__(self, problem: Json) -> None:
        self.code, self.detail = problem["code"], problem["detail"]
        super().__init__(self.detail)


class _NoAnswer(Exception):
    def __init__(self, why: str, wait: int = 0) -> None:
        super().__init__(why)
        self.wait = wait


def say(line: str) -> None:
    print(line, flush=True)


class Api:
    def __init__(self, url: str, token: str) -> None:
        try:
            self.url = server_at(url if "://" in url else f"http://{url.strip()}")
        except ValueError:
            raise Failure(f"--url takes an address such as https://host, not {url!r}.") from None
        self._http = httpx.AsyncClient(
            base_url=f"{self.url}/api/v1",
            headers={"Authorization": f"Bearer {token}"},
            timeout=httpx.Timeout(15, pool=None),
            limits=httpx.Limits(max_connections=_CONNECTIONS),
            trust_env=may_use_proxy(self.url),
        )
        self._give_up_at: float | None = time.monotonic() + _STARTING_SECONDS
        self._is_away = False

    async def get(self, path: str) -> Json:
        return await self._send("GET", path, None, {})

    async def post(self, path: str, body: Json) -> Json:
        return await self._send("POST", path, body, {"Idempotency-Key": str(uuid.uuid4())})

    async def stream(self, path: str) -> AsyncIterator[Json]:
        """Give each message's data for ever, resuming after the last whenever the stream ends."""
        headers: dict[str, str] = {}
        tries = 0
        timeout = httpx.Timeout(15, read=_SILENT_SECONDS, pool=None)
        while True:
            try:
                async with self._http.stream("GET", path, headers=headers, timeout=timeout) as got:
                    if not got.headers.get("Content-Type", "").startswith("text/event-stream"):
                        await got.aread()
                        self._read(got)
                        raise _NoAnswer("it sent no stream")
                    self._answered()
                    tries, fields = 0, {}
                    async for line in got.aiter_lines():
                        if line:
                            name, _, value = line.partition(":")
                            fields[name] = value.strip()
                        elif "data" in fields:
                            headers["Last-Event-ID"] = fields["id"]
                            yield json.loads(fields.pop("data"))
                await asyncio.sleep(random.uniform(0.1, 0.5))
            except (httpx.RequestError, _NoAnswer) as error:
                await self._pause(error, tries := tries + 1)

    async def _send(self, method: str, path: str, body: Json | None, headers: Json) -> Json:
        tries = 0
        while True:
            try:
                answer = await self._http.request(method, path, json=body, headers=headers)
                return self._read(answer)
            except (httpx.RequestError, _NoAnswer) as error:
                await self._pause(error, tries := tries + 1)

    def _read(self, answer: httpx.Response) -> Json:
        status, body = answer.status_code, None
        with suppress(ValueError):
            body = answer.json()
        if status in (408, 429) or status >= 500:
            wait = answer.headers.get("Retry-After", "")
            raise _NoAnswer(f"status {status}", int(wait) if wait.isdecimal() else 0)
        if not isinstance(body, dict) or not (status < 300 or {"code", "detail"} <= body.keys()):
            if self._give_up_at is None:
                # A proxy may say anything while the server behind it restarts.
                raise _NoAnswer(f"status {status}")
            to = f", to {answer.headers['Location']}" if answer.has_redirect_location else ""
            raise Failure(f"{self.url} does not answer as a UNO server does: status {status}{to}.")
        self._answered()
        if status == 401 or body.get("code") == "banned":
            raise Failure(f"The server refuses the token in UNO_TOKEN. {body['detail']}")
        if status >= 300:
            raise Refused(body)
        return body

    def _answered(self) -> None:
        if self._is_away:
            say("The server is answering.")
        self._is_away, self._give_up_at = False, None

    async def _pause(self, error: Exception, tries: int) -> None:
        why = str(error).rstrip(".") or type(error).__name__
        if self._give_up_at is not None and time.monotonic() > self._give_up_at:
            raise Failure(f"No server answers at {self.url} ({why}). Check --url.")
        if not self._is_away:
            say(f"Waiting for the server at {self.url} ({why}).")
        self._is_away = True
        # At random, so that all the games and all the bots do not come back at once.
        pause = min(0.25 * tries, _LONGEST_PAUSE) * random.uniform(0.5, 1)
        await asyncio.sleep(max(pause, error.wait if isinstance(error, _NoAnswer) else 0))
