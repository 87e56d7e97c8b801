"""An OpenID Connect provider on this machine, with keys of its own."""

import json
import threading
import time
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit
from uuid import uuid4

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa


@cache
def private_key(name):
    if name.startswith("ES"):
        return ec.generate_private_key(ec.SECP256R1())
    return rsa.generate_private_key(65537, 2048)


class Provider(ThreadingHTTPServer):
    """A key's name begins with its algorithm."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}/{uuid4().hex}"
        self.key_names, self.facts, self.fetches = ["RS256-a", "ES256-a"], {}, 0
        # What was posted to Apple's two endpoints, and the answers to give before the usual ones.
        self.posted, self.refusals = [], []
        self.answering = threading.Event()
        self.answering.set()

    def id_token(self, key="RS256-a", kid=None, **claims):
        now = int(time.time())
        usual = {"iss": self.issuer, "sub": "ada-1", "aud": "app", "jti": uuid4().hex}
        claims = {
            **usual,
            "nonce": sha256(b"n").hexdigest(),
            "iat": now,
            "exp": now + 600,
            **claims,
        }
        claims = {name: value for name, value in claims.items() if value is not None}
        return jwt.api_jws.encode(
            json.dumps(claims).encode(), private_key(key), key[:5], {"kid": kid or key}
        )

    def body(self, **options):
        return {"provider": "local", "id_token": self.id_token(**options), "nonce": "n"}

    def public_keys(self):
        return [
            {
                **jwt.get_algorithm_by_name(it[:5]).to_jwk(private_key(it).public_key(), True),
                "kid": it,
                "alg": it[:5],
                "use": "sig",
            }
            for it in self.key_names
        ]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, url = self.server, urlsplit(self.path)
        provider.answering.wait(60)
        if url.path.endswith("/authorize"):
            asked = dict(parse_qsl(url.query))
            token = provider.id_token(aud=asked["client_id"], nonce=asked["nonce"])
            answer = urlencode({"state": asked["state"], "id_token": token})
            self._answer(302, {}, Location=f"{asked['redirect_uri']}#{answer}")
        elif url.path.endswith("/keys"):
            provider.fetches += 1
            self._answer(200, {"keys": provider.public_keys()})
        elif url.path.endswith("/.well-known/openid-configuration"):
            facts = {
                "issuer": provider.issuer,
                "jwks_uri": f"{provider.issuer}/keys",
                "authorization_endpoint": f"{provider.issuer}/authorize",
            }
            self._answer(200, facts | provider.facts)
        else:
            self._answer(404, {})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.posted.append((self.path.rpartition("/auth/")[2], form))
        if self.server.refusals:
            self._answer(400, {"error": self.server.refusals.pop(0)})
        else:
            self._answer(200, {"refresh_token": f"for {form['code']}"} if "code" in form else {})

    def _answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *line):
        pass


@contextmanager
def running_provider():
    with Provider() as provider:
        threading.Thread(target=provider.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield provider
        finally:
            provider.answering.set()
            provider.shutdown()
