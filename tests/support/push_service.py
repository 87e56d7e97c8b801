"""A Web Push service on loopback, which checks what RFC 8030 and RFC 8292 ask of a sender.

It also plays the browser's part, and decrypts each message with another library than the server's.
"""

import base64
import json
import os
import re
import time
from typing import NamedTuple

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.receivers import Http1, Receiver


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class Shown(NamedTuple):
    message: dict
    headers: dict
    claims: dict


class Subscription:
    def __init__(self, endpoint, server_key):
        self.endpoint, self.server_key, self.shown = endpoint, server_key, []
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": encoded(point), "auth": encoded(self.auth)}
        self.target = {"channel": "web", "address": endpoint, "keys": self.keys}

    @property
    def messages(self):
        return [it.message for it in self.shown]


class PushService(Receiver):
    def __init__(self):
        super().__init__(Http1)
        self.reply, self.subscriptions = self.take, {}

    def subscribe(self, server_key):
        path = f"/push/{encoded(os.urandom(12))}"
        self.subscriptions[path] = Subscription(self.url + path, server_key)
        return self.subscriptions[path]

    def subscribe_for(self, user, **wishes):
        subscription = self.subscribe(user.get("/notification-options")["web_push_key"])
        user.ok("PUT", "/me/push", {**subscription.target, **wishes})
        return subscription

    def take(self, request):
        if (subscription := self.subscriptions.get(request.path)) is None:
            return 404, None, {}
        headers = request.headers
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["authorization"]).groups()
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(key))
        claims = jwt.decode(token, signer, ["ES256"], audience=self.url)
        if key != subscription.server_key or not 0 < claims["exp"] - time.time() <= 24 * 3600:
            return 403, None, {}
        if not (
            re.match("https://|mailto:", claims["sub"])
            # Edge's service refuses 0.
            and int(headers["ttl"]) > 0
            and headers["urgency"] in ("very-low", "low", "normal", "high")
            and headers["content-encoding"] == "aes128gcm"
        ):
            return 400, None, {}
        if len(request.body) > 4096:
            return 413, None, {}
        plain = http_ece.decrypt(
            request.body, private_key=subscription.key, auth_secret=subscription.auth
        )
        subscription.shown.append(Shown(json.loads(plain), headers, claims))
        return 201, None, {"Location": f"{self.url}/message/1"}
