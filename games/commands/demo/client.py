"""A client that repeats a request, under the same idempotency key, until it is answered."""

import time
import uuid
from collections.abc import Callable
from typing import Any

import httpx

from unoserver.failure import Failure

_PATIENCE_SECONDS = 120


class Conflict(Exception):
    """The game moved on before the request arrived."""


class Client:
    def __init__(self, url: str, on_outage: Callable[[], None]) -> None:
        self._url = url.strip().rstrip("/")
        if "://" not in self._url:
            self._url = f"http://{self._url}"
        self._on_outage = on_outage
        try:
            self._http = httpx.Client(base_url=f"{self._url}/api/v1", timeout=10, trust_env=False)
            self._http.get(f"{self._url}/readyz").raise_for_status()
        except (httpx.HTTPError, httpx.InvalidURL):
            raise Failure(
                f"no server is ready at {self._url}; start one with scripts/serve, or pass --url"
            ) from None

    def sign_up(self) -> None:
        token = self.call("POST", "/players", {})["token"]
        self._http.headers["Authorization"] = f"Bearer {token}"

    def call(self, method: str, path: str, body: object = None) -> dict[str, Any]:
        response = self._send(method, path, body)
        if response.status_code == httpx.codes.CONFLICT:
            raise Conflict
        if response.is_error:
            raise Failure(f"{method} {path} gave {response.status_code}: {response.text[:200]}")
        return dict(response.json())

    def _send(self, method: str, path: str, body: object) -> httpx.Response:
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        give_up, told = time.monotonic() + _PATIENCE_SECONDS, False
        while time.monotonic() < give_up:
            try:
                response = self._http.request(method, path, json=body, headers=headers)
                if response.status_code not in (408, 429, 502, 503, 504):
                    return response
            except httpx.TransportError:
                pass
            if not told:
                self._on_outage()
                told = True
            time.sleep(0.5)
        raise Failure(f"the server at {self._url} stopped answering")
