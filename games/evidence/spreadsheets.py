"""Rows as CSV, in which a spreadsheet takes no text for a formula."""

import csv
import io
from collections.abc import Iterable

# Without a byte-order mark, Excel does not read the file as UTF-8.
MARK = "\ufeff".encode()
# With the apostrophe among them, a program gets any text back by dropping a first apostrophe.
_NEEDS_AN_APOSTROPHE = tuple("=+-@\t\r'")


def lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_cell, row) for row in rows)
    return text.getvalue().encode()


def _as_cell(value: object) -> object:
    is_risky = isinstance(value, str) and value.startswith(_NEEDS_AN_APOSTROPHE)
    return f"'{value}" if is_risky else value
