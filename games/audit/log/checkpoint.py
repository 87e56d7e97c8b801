"""The log's checkpoint, which is a signed note of its origin, size and root."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from games.audit.files import Unreadable
from games.audit.receipts import PublicKey, Signer

_LINE = r"[^\x00-\x1f]+\n"
_BASE64 = r"(?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"
# Lines after the third are extensions. Other signatures, such as a witness's, are passed over.
_NOTE = re.compile(
    rf"(?P<text>(?P<origin>{_LINE})(?P<size>0|[1-9][0-9]{{0,17}})\n"
    rf"(?P<root>[A-Za-z0-9+/]{{43}}=)\n(?:{_LINE})*)\n"
    rf"(?P<signatures>(?:— [^\s+\x00-\x1f]+ {_BASE64}\n)+)"
)
_ED25519 = b"\x01"


class LogCheckpoint(NamedTuple):
    origin: str
    size: int
    root: bytes

    def signed_by(self, signer: Signer) -> str:
        text = f"{self.origin}\n{self.size}\n{b64encode(self.root).decode()}\n"
        signature = _key_id(self.origin, signer.public_key) + signer.signature_of(text.encode())
        return f"{text}\n— {self.origin} {b64encode(signature).decode()}\n"


def read_checkpoint(note: str) -> LogCheckpoint:
    """Read what a note says, whoever signed it."""
    parts = _parts(note)
    return LogCheckpoint(parts["origin"][:-1], int(parts["size"]), b64decode(parts["root"]))


def signer_of(note: str, keys: Iterable[PublicKey]) -> PublicKey:
    """Find which of the keys signed a note, under its origin as the key's name."""
    parts = _parts(note)
    origin = parts["origin"][:-1]
    known = {(origin, _key_id(origin, key)): key for key in keys}
    for line in parts["signatures"].splitlines():
        _, name, encoded = line.split(" ")
        signature = b64decode(encoded)
        if key := known.get((name, signature[:4])):
            if not key.has_signed(parts["text"].encode(), signature[4:]):
                raise Unreadable("the checkpoint's signature is false")
            return key
    raise Unreadable(
        "the checkpoint is signed by none of the keys given. If the operator has rotated the key, "
        "confirm the new one with them, and save GET /keys again"
    )


def _parts(note: str) -> re.Match[str]:
    if not (parts := _NOTE.fullmatch(note)):
        raise Unreadable("it is not a log's checkpoint")
    return parts


def _key_id(name: str, key: PublicKey) -> bytes:
    return sha256(f"{name}\n".encode() + _ED25519 + bytes.fromhex(key.hex)).digest()[:4]
