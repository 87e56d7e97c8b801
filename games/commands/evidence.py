"""Opening the files that `verify` and `audit` are given."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager

from games.audit.files import Unreadable, documents
from games.audit.receipts import PublicKey, Receipt, read_key, read_receipt
from games.engine.errors import Invalid


@contextmanager
def opened(path: str) -> Iterator[io.BufferedReader]:
    """`-` is standard input. Whatever makes the file unreadable is reported with its name."""
    try:
        with open(os.dup(0) if path == "-" else path, "rb") as file:  # noqa: PTH123
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Unreadable(f"cannot read {path}: {error.strerror}") from None
    except (Unreadable, Invalid) as error:
        raise Unreadable(f"cannot read {path}: {error}") from None
    except MemoryError as error:
        # The traceback holds all that had been read, and there is no room to go on until it goes.
        error.__traceback__ = None
        raise Unreadable(f"cannot read {path}: there is not enough memory for it") from None


def keys_in(path: str) -> list[PublicKey]:
    keys = []
    with opened(path) as file:
        for document in documents(file):
            listed = document.get("keys") if isinstance(document, dict) else None
            keys += [
                read_key(key, "key") for key in (listed if isinstance(listed, list) else [document])
            ]
        if not keys:
            raise Unreadable("it has no keys; save what GET /keys gives")
    return keys


def receipts_in(path: str) -> list[Receipt]:
    """Receipts, or saved answers that hold one: a Game, or a move's result."""
    receipts = []
    with opened(path) as file:
        for document in documents(file):
            found = document
            for name in ("game", "receipt"):
                if isinstance(found, dict) and isinstance(found.get(name), dict):
                    found = found[name]
            receipts.append(read_receipt(found, "receipt"))
        if not receipts:
            raise Unreadable("it has no receipts")
    return receipts
