"""Opening the files that `verify` and `audit` are given."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.audit.choosers import KeptEntropy
from games.audit.files import Unreadable, documents
from games.audit.receipts import PublicKey, Receipt, read_key, read_receipt
from unoserver.reading import Hex, Integer, Json, ListOf, Readers, Text, read_object
from unoserver.refusals import Invalid


@contextmanager
def opened(path: str) -> Iterator[io.BufferedReader]:
    """Open a file, or for `-` standard input. Whatever makes it unreadable is given its name."""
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


class Evidence(NamedTuple):
    receipts: list[Receipt]
    entropy: list[KeptEntropy]


_SAVED_BY_THE_PAGE: Readers = {
    "game": Text(36),
    "commitment": Hex(32),
    "entropy": Hex(32),
    "earlier_entropy": ListOf(Hex(32), most=10),
    "promised": Hex(32),
    "shown_after": Integer(),
    "receipts": ListOf(read_receipt, most=10_000),
}


def evidence_in(path: str) -> Evidence:
    """Read what the browser saves, or receipts, or answers that hold one: a Game or a move's."""
    evidence = Evidence([], [])
    with opened(path) as file:
        for found in documents(file):
            if isinstance(found, dict) and "receipts" in found:
                _add_saved_by_the_page(evidence, found)
                continue
            for name in ("game", "receipt"):
                if isinstance(found, dict) and isinstance(found.get(name), dict):
                    found = found[name]
            evidence.receipts.append(read_receipt(found, "receipt"))
        if not any(evidence):
            raise Unreadable("it has no receipts")
    return evidence


def _add_saved_by_the_page(evidence: Evidence, document: Json) -> None:
    took_part = document.get("entropy") or document.get("promised")
    needed = ["game", "receipts", *(["commitment"] if took_part else [])]
    saved = read_object(document, "evidence", _SAVED_BY_THE_PAGE, needed)
    evidence.receipts.extend(saved["receipts"])
    if took_part:
        sent = (saved.get(name) for name in KeptEntropy._fields[1:])
        evidence.entropy.append(KeptEntropy._make((saved["game"].lower(), *sent)))
