"""Answers that are written as they are read, so that their size costs no memory."""

from collections.abc import Iterable, Iterator

import orjson
from django.http import StreamingHttpResponse

# Other requests get their turn between chunks.
_CHUNK_BYTES = 16 * 1024


def json_pieces(fields: dict[str, object] | Iterator[tuple[str, object]]) -> Iterator[bytes]:
    """Write a JSON object. A field that is an iterator becomes a list, an item at a time."""
    yield b"{"
    for place, (name, value) in enumerate(fields.items() if isinstance(fields, dict) else fields):
        yield b"," * (place > 0) + orjson.dumps(name) + b":"
        if isinstance(value, Iterator):
            yield b"["
            yield from (b"," * (at > 0) + _json(item) for at, item in enumerate(value))
            yield b"]"
        else:
            yield _json(value)
    yield b"}"


def _json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_UTC_Z)


def streamed(
    pieces: Iterable[bytes], content_type: str = "application/json"
) -> StreamingHttpResponse:
    return StreamingHttpResponse(_chunks(pieces), content_type=content_type)


def _chunks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) >= _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
