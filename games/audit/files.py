"""Reading JSON documents from a file, however it was saved, one at a time."""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterator
from typing import Any

import ijson

LARGEST_DOCUMENT = 64 * 2**20
DEEPEST = 16
_CHUNK = 2**20
_MARK = "\ufeff"
_BEFORE_A_MARK = re.compile(f"(?={_MARK})")

# What ijson finds, such as ("map_key", "seq") or ("end_array", None).
_Tokens = Iterator[tuple[str, Any]]


class Unreadable(Exception):
    """The file cannot be judged at all. The message gives the cause."""


def documents(file: io.BufferedReader) -> Iterator[Any]:
    """Yield each document: one alone, several one after another, or the items of a list."""
    try:
        data: Any = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        source = _Source(io.TextIOWrapper(data, json.detect_encoding(data.peek(4)[:4])))
        yield from _documents(source)
        return
    except MemoryError:
        # Its traceback holds all that was read, so there is no room to act until this block ends.
        pass
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Unreadable(f"its gzip data is damaged: {error}") from None
    except UnicodeError as error:
        raise Unreadable(f"it is not UTF-8 or UTF-16 text: {error}") from None
    raise MemoryError


class _Source:
    """Hands the parser a line at a time, so that an error has a line and a document a size."""

    def __init__(self, text: io.TextIOWrapper) -> None:
        self.line, self.document_size, self.between_documents, self.blank = 0, 0, True, True
        self._pieces = self._pieces_of(text)

    def read(self, size: int) -> bytes:
        # ijson first reads nothing, to learn whether it is given bytes or text.
        piece = next(self._pieces, "").encode() if size else b""
        self.blank = self.blank and not piece.strip()
        self.document_size += len(piece)
        if self.document_size > LARGEST_DOCUMENT:
            raise Unreadable(f"it has a document of more than {LARGEST_DOCUMENT // 2**20} MiB")
        return piece

    def _pieces_of(self, text: io.TextIOWrapper) -> Iterator[str]:
        line_ended = True
        while line := text.readline(_CHUNK):
            self.line, line_ended = self.line + line_ended, line.endswith("\n")
            # Files that were joined together keep their byte-order marks.
            for piece in filter(None, _BEFORE_A_MARK.split(line)) if _MARK in line else [line]:
                yield piece.replace(_MARK, " ") if self.between_documents else piece
        if self.between_documents:
            # Without this, the parser passes over a last string that is never closed.
            yield "\n"


def _documents(source: _Source) -> Iterator[Any]:
    # Without `use_float`, a number of thousands of digits crashes ijson's C code.
    tokens, in_list = ijson.basic_parse(source, multiple_values=True, use_float=True), False
    try:
        for token, value in tokens:
            if token == ("end_array" if in_list else "start_array"):
                in_list = not in_list
                continue
            source.between_documents = False
            yield _value(token, value, tokens, DEEPEST - in_list)
            source.between_documents, source.document_size = True, 0
    except ijson.JSONError as error:
        if not source.blank:
            # The parser's further lines quote the file, which could hold control codes.
            reason = str(error).splitlines()[0][:80]
            raise Unreadable(f"it is not JSON on line {source.line}: {reason}") from None


def _value(token: str, value: Any, tokens: _Tokens, levels: int) -> Any:
    """Build the value that begins with this token, nested at most `levels` deep."""
    if token not in ("start_map", "start_array"):
        # Some programs' JSON has only floats, and they save 1 as 1.0.
        return int(value) if type(value) is float and value.is_integer() else value
    if not levels:
        raise Unreadable(f"its JSON is nested more than {DEEPEST} levels deep")
    if token == "start_array":
        items = []
        while (item := next(tokens))[0] != "end_array":
            items.append(_value(*item, tokens, levels - 1))
        return items
    fields = {}
    while (name := next(tokens)[1]) is not None:
        # Programs disagree on which of two values counts, so one could be shown and one verified.
        if name in fields:
            raise Unreadable("an object in it has the same field twice")
        fields[sys.intern(name)] = _value(*next(tokens), tokens, levels - 1)
    return fields
