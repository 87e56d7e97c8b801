"""Encrypting a Web Push message (RFC 8291), and proving who has sent it (VAPID, RFC 8292)."""

import base64
import os
import struct
import time
from functools import lru_cache

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings

_CURVE = ec.SECP256R1()
_CURVE_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
_RECORD_SIZE = 4096
# A token may last a day at most, and Apple asks for a new one no more than once an hour.
_TOKEN_SECONDS, _RENEW_SECONDS = 12 * 3600, 6 * 3600


def to_base64url(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def from_base64url(text: str) -> bytes:
    """Read base64 in either alphabet, padded or not. Raises `ValueError` if it is neither."""
    bare = text.rstrip("=")
    return base64.b64decode(bare + "=" * (-len(bare) % 4), b"-_", validate=True)


def public_key_from(point: bytes) -> ec.EllipticCurvePublicKey:
    """Read a key, or raise `ValueError` if the point is not on the curve (RFC 8291)."""
    return ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)


def encrypt(message: bytes, browser_key: bytes, auth: bytes) -> bytes:
    """Encrypt as one `aes128gcm` record (RFC 8188), under a key and a salt that are used once."""
    ours, salt = ec.generate_private_key(_CURVE), os.urandom(16)
    our_key = _point_of(ours)
    shared = ours.exchange(ec.ECDH(), public_key_from(browser_key))
    secret = HKDF(SHA256(), 32, auth, b"WebPush: info\0" + browser_key + our_key).derive(shared)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    header = salt + struct.pack("!IB", _RECORD_SIZE, len(our_key)) + our_key
    # The 2 marks the last record.
    return header + AESGCM(key).encrypt(nonce, message + b"\2", None)


def server_key() -> str:
    """Give the public half of `UNO_VAPID_KEY`, to which a browser ties its subscription."""
    return to_base64url(_point_of(_private_key(settings.UNO_VAPID_KEY)))


def authorization(origin: str, contact: str) -> str:
    period = int(time.time() // _RENEW_SECONDS)
    return f"vapid t={_token(settings.UNO_VAPID_KEY, origin, contact, period)}, k={server_key()}"


@lru_cache(maxsize=64)
def _token(key: bytes, origin: str, contact: str, period: int) -> str:
    claims = {"aud": origin, "exp": int(time.time()) + _TOKEN_SECONDS, "sub": contact}
    return jwt.encode(claims, _private_key(key), "ES256")


@lru_cache(maxsize=1)
def _private_key(key: bytes) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(key) % _CURVE_ORDER or 1, _CURVE)


def _point_of(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
