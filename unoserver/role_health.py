"""`/healthz` for the roles that serve nothing else: workers and schedulers."""

import multiprocessing
import threading
import time
from collections.abc import Sequence
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from unoserver.failure import Failure

_STALE_SECONDS = 15


class Pulse:
    """When a part last showed that it works. A forked process shares it with its parent."""

    def __init__(self) -> None:
        self._at = multiprocessing.RawValue("d", float("-inf"))

    def beat(self) -> None:
        self._at.value = time.monotonic()

    @property
    def is_fresh(self) -> bool:
        return bool(time.monotonic() - self._at.value < _STALE_SECONDS)


def serve_health(host: str, port: int, pulses: Sequence[Pulse]) -> None:
    class Health(BaseHTTPRequestHandler):
        timeout = 5

        def do_GET(self) -> None:
            self.send_response(200 if all(pulse.is_fresh for pulse in pulses) else 503)
            self.end_headers()

        def log_message(self, *message: object) -> None:
            """Log nothing, since a probe comes every few seconds."""

    try:
        server = ThreadingHTTPServer((host, port), Health)
    except OSError as error:
        raise Failure(f"cannot listen on {host} port {port}: {error.strerror}") from None
    threading.Thread(target=server.serve_forever, name="health", daemon=True).start()
