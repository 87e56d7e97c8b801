"""A stream over real HTTP, read on a thread of its own."""

import json
import queue
import socket
import threading
from contextlib import closing, suppress

import httpx

from tests.support.openapi import check_answer

END = "the stream has ended"


class Stream:
    def __init__(self, url, user, path, last_event_id=None):
        headers = {"Authorization": f"Bearer {user.token}", "Last-Event-ID": last_event_id or ""}
        self._client = httpx.Client(trust_env=False, timeout=60)
        request = self._client.build_request("GET", f"{url}/api/v1{path}", headers=headers)
        self._response = self._client.send(request, stream=True)
        assert self._response.headers["Content-Type"] == "text/event-stream"
        self._paged = f"/api/v1{path}".replace("/me/stream", "/me/changes").replace(
            "/stream", "/events"
        )
        self._messages, self.last_id = queue.Queue(), last_event_id
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        fields = {}
        with suppress(httpx.TransportError), closing(self._client):
            for line in self._response.iter_lines():
                if line and not line.startswith(":"):
                    fields.update([line.split(": ", 1)])
                elif fields and not line:
                    self._messages.put(fields)
                    fields = {}
            self._messages.put(END)

    def next(self):
        if (message := self._messages.get(timeout=30)) == END:
            return END
        self.last_id, page = message["id"], json.loads(message["data"])
        check_answer("GET", self._paged, 200, "application/json", page)
        return page

    def pages_to(self, seq):
        pages = []
        while not pages or pages[-1]["events"][-1]["seq"] < seq:
            pages.append(self.next())
            assert self.last_id == str(pages[-1]["events"][-1]["seq"])
        return pages

    def events_to(self, seq):
        return [event for page in self.pages_to(seq) for event in page["events"]]

    def close(self):
        self._response.extensions["network_stream"].get_extra_info("socket").shutdown(
            socket.SHUT_RDWR
        )
