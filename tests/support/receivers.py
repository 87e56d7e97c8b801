"""Servers on loopback that stand in for a webhook's receiver, FCM and APNs."""

import json
import socketserver
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import NamedTuple

from h2 import config, connection, events


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes


class Receiver(socketserver.ThreadingTCPServer):
    """`reply` gives (status, JSON body, headers) for each request."""

    daemon_threads = True

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.port, self.received = self.server_address[1], []
        self.url = f"http://127.0.0.1:{self.port}"
        self.reply, self.connections = lambda request: (200, None, {}), []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def answer(self, request):
        self.received.append(request)
        status, body, headers = self.reply(request)
        return status, b"" if body is None else json.dumps(body).encode(), headers


class Http1(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.path, headers, self.rfile.read(int(headers["content-length"])))
        status, body, headers = self.server.answer(request)
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Http2(socketserver.BaseRequestHandler):
    """Like APNs, it speaks nothing but HTTP/2."""

    def handle(self):
        with suppress(ConnectionError):
            self.converse()

    def converse(self):
        peer = connection.H2Connection(config.H2Configuration(False, "utf-8"))
        peer.initiate_connection()
        self.server.connections.append(self.request)
        while data := self.request.recv(65536):
            for event in peer.receive_data(data):
                if isinstance(event, events.RequestReceived):
                    headers, content = dict(event.headers), b""
                elif isinstance(event, events.DataReceived):
                    content += event.data
                elif isinstance(event, events.StreamEnded):
                    status, body, _ = self.server.answer(
                        Received(headers[":path"], headers, content)
                    )
                    peer.send_headers(event.stream_id, [(":status", str(status))])
                    peer.send_data(event.stream_id, body, end_stream=True)
            self.request.sendall(peer.data_to_send())
