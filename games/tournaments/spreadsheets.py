"""Rows as CSV, in which a spreadsheet takes no text for a formula."""

import csv
import io
from collections.abc import Iterable, Iterator


def lines(rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    yield "\ufeff".encode()
    for row in rows:
        csv.writer(line := io.StringIO()).writerow(
            f"'{it}" if isinstance(it, str) and it.startswith(tuple("=+-@")) else it for it in row
        )
        yield line.getvalue().encode()
