"""The two primitives. A tag keeps a hash made for one purpose from serving another."""

import hashlib
import hmac

import orjson


def tagged(tag: str, value: object) -> bytes:
    # With no floats and only ASCII keys, this is exactly the RFC 8785 form.
    return orjson.dumps([f"uno/v1/{tag}", value], option=orjson.OPT_SORT_KEYS)


def digest(tag: str, value: object) -> bytes:
    return hashlib.sha256(tagged(tag, value)).digest()


def mac(key: bytes, tag: str, value: object) -> bytes:
    # `hmac.digest` would give up the interpreter to another thread, for a microsecond of work.
    return hmac.new(key, tagged(tag, value), "sha256").digest()
