"""Reading many rows with little memory, and with no cursor to tie the reader to one connection."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

Row = TypeVar("Row")


def in_batches(rows: QuerySet[Any, Row], key: Sequence[str], size: int) -> Iterator[Row]:
    """Give the rows in the order of `key`, whose attributes must tell any two of them apart."""
    in_order = rows.order_by(*key)
    batch = list(in_order[:size])
    yield from batch
    while len(batch) == size:
        last = {name: getattr(batch[-1], name) for name in key}
        batch = list(in_order.filter(_after(last))[:size])
        yield from batch


def _after(last: dict[str, object]) -> Q:
    """Match the later keys, in a form whose first column bounds the scan of an index."""
    (name, value), *rest = last.items()
    later = Q(**{f"{name}__gt": value})
    return Q(**{f"{name}__gte": value}) & (later | _after(dict(rest))) if rest else later
