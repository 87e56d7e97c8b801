"""The server's signature on a game's head. One that a player keeps pins all that came before."""

from contextlib import suppress
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from games.audit.chain import Head
from games.audit.hashing import digest, tagged
from unoserver.reading import Hex, Integer, Json, Readers, Text, read_object
from unoserver.refusals import Invalid


class PublicKey(NamedTuple):
    hex: str

    @property
    def key_id(self) -> str:
        return digest("key", self.hex).hex()[:16]

    def has_signed(self, message: bytes, signature: bytes) -> bool:
        with suppress(InvalidSignature):
            Ed25519PublicKey.from_public_bytes(bytes.fromhex(self.hex)).verify(signature, message)
            return True
        return False

    def to_json(self) -> Json:
        return {"key_id": self.key_id, "algorithm": "Ed25519", "public_key": self.hex}


class Receipt(NamedTuple):
    game: str
    seq: int
    head: str
    key_id: str
    signature: str

    def is_signed_by(self, key: PublicKey) -> bool:
        signed = _signed_bytes(*self[:4])
        return key.key_id == self.key_id and key.has_signed(signed, bytes.fromhex(self.signature))


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self.public_key = PublicKey(self._key.public_key().public_bytes_raw().hex())
        self._key_id = self.public_key.key_id

    def sign(self, game_id: str, head: Head) -> Receipt:
        assert head.hash is not None
        claim = (game_id, head.seq, head.hash, self._key_id)
        return Receipt(*claim, self.signature_of(_signed_bytes(*claim)).hex())

    def signature_of(self, message: bytes) -> bytes:
        return self._key.sign(message)


def _signed_bytes(game: str, seq: int, head: str, key_id: str) -> bytes:
    return tagged("receipt", {"game": game, "seq": seq, "head": head, "key_id": key_id})


_RECEIPT_FIELDS: Readers = {
    "game": Text(36),
    "seq": Integer(),
    "head": Hex(32),
    "key_id": Hex(8),
    "signature": Hex(64),
}


def read_receipt(value: object, path: str) -> Receipt:
    return Receipt(**read_object(value, path, _RECEIPT_FIELDS, required=_RECEIPT_FIELDS))


def read_key(value: object, path: str) -> PublicKey:
    if not isinstance(value, dict):
        raise Invalid(path, "Must be a JSON object.")
    return PublicKey(Hex(32)(value.get("public_key"), f"{path}.public_key"))
