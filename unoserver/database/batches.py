"""Reading many rows with little memory, and with no cursor to tie the reader to one connection."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

Row = TypeVar("Row")


def in_batches(rows: QuerySet[Any, Row], order: Sequence[str], size: int) -> Iterator[Row]:
    """Give the rows in an order, as for `order_by`, that tells any two of them apart."""
    in_order = rows.order_by(*order)
    batch = list(in_order[:size])
    yield from batch
    while len(batch) == size:
        batch = list(in_order.filter(later_than(key_of(batch[-1], order), order))[:size])
        yield from batch


def key_of(row: object, order: Sequence[str]) -> list[object]:
    return [getattr(row, it.removeprefix("-")) for it in order]


def later_than(key: Sequence[object], order: Sequence[str]) -> Q:
    """Match the rows after a key, in a form whose first column bounds the scan of an index."""
    name = order[0].removeprefix("-")
    past = f"{name}__{'gt' if name == order[0] else 'lt'}"
    later = Q(**{past: key[0]})
    if len(order) == 1:
        return later
    return Q(**{f"{past}e": key[0]}) & (later | later_than(key[1:], order[1:]))
