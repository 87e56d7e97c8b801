"""Reading JSON documents from a file, however it was saved, one at a time."""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Iterator
from typing import Any, NoReturn

LARGEST_DOCUMENT = 64 * 2**20
DEEPEST = 16
# A record of the largest size has under a million. Millions of empty ones would fill the memory.
_MOST_OBJECTS_AND_LISTS = 2**21
_LONGEST_GAP = 2**16
_CHUNK = 2**20
# Files that were joined together keep their byte-order marks.
_BLANK = re.compile("[ \t\r\n\ufeff]*")


class Unreadable(Exception):
    """The file cannot be judged at all. The message gives the cause."""


def documents(file: io.BufferedReader) -> Iterator[Any]:
    """Yield each document: one alone, several one after another, or the items of a list."""
    try:
        data: Any = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
        encoding = json.detect_encoding(data.peek(4)[:4])
        yield from _documents(_Source(io.TextIOWrapper(data, encoding, newline="")))
        return
    except MemoryError:
        # Its traceback holds all that was read, so there is no room to act until this block ends.
        pass
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise Unreadable(f"its gzip data is damaged: {error}") from None
    except UnicodeError as error:
        raise Unreadable(f"it is not UTF-8 or UTF-16 text: {error}") from None
    raise MemoryError


def _documents(source: "_Source") -> Iterator[Any]:
    while source.next_character():
        if not source.take("["):
            yield source.document(DEEPEST)
        elif not source.take("]"):
            yield source.document(DEEPEST - 1)
            while source.take(","):
                yield source.document(DEEPEST - 1)
            if not source.take("]"):
                source.refuse("Expecting ',' or ']'", source.at)


def _extent(levels: int) -> re.Pattern[str]:
    """Make a pattern for an object or a list, which may be cut short but not nested deeper."""
    string = r'"[^"\\]*+(?:"|(?:\\.[^"\\]*+)*+(?:"|\\?\Z))'
    plain, pattern = r'[^"\[\]{}]*+', "(?!)"
    for _ in range(levels):
        pattern = rf"[\[{{]{plain}(?:{string}{plain}|{pattern}{plain})*+(?:[\]}}]|\Z)"
    return re.compile(pattern, re.DOTALL)


_EXTENTS = {levels: _extent(levels) for levels in (DEEPEST, DEEPEST - 1)}


class _Source:
    """A file's text. Each document is measured first, so that none is built only to be refused."""

    def __init__(self, file: io.TextIOWrapper) -> None:
        self._file, self._text, self._line, self._gap = file, "", 1, 0
        self.at = 0

    def next_character(self) -> str:
        """Pass over white space, and give what follows it, or nothing at the end of the file."""
        while True:
            blank = _BLANK.match(self._text, self.at)
            self._pass_over(len(blank[0]) if blank else 0)
            if self.at < len(self._text) or not self._read(_CHUNK):
                return self._text[self.at : self.at + 1]

    def take(self, character: str) -> bool:
        if is_next := self.next_character() == character:
            self._pass_over(1)
        return is_next

    def document(self, levels: int) -> Any:
        if self.next_character() in ("{", "["):
            self._read_whole(levels)
        try:
            found, self.at = _DECODER.raw_decode(self._text, self.at)
        except json.JSONDecodeError as error:
            self.refuse(error.msg.removesuffix(" at"), error.pos)
        except ValueError:
            raise Unreadable("it has a number that is too large, or NaN") from None
        self._gap = 0
        return found

    def refuse(self, why: str, position: int) -> NoReturn:
        line = self._line + self._text.count("\n", 0, position)
        why = why if position < len(self._text) else "it ends too soon"
        raise Unreadable(f"it is not JSON on line {line}: {why}") from None

    def _pass_over(self, count: int) -> None:
        self.at, self._gap = self.at + count, self._gap + count
        if self._gap > _LONGEST_GAP:
            raise Unreadable(f"it has more than {_LONGEST_GAP // 2**10} KiB that hold nothing")

    def _read_whole(self, levels: int) -> None:
        while extent := _EXTENTS[levels].match(self._text, self.at):
            start, end = extent.span()
            if end - start > LARGEST_DOCUMENT:
                raise Unreadable(f"it has a document of more than {LARGEST_DOCUMENT // 2**20} MiB")
            if sum(self._text.count(it, start, end) for it in "{[") > _MOST_OBJECTS_AND_LISTS:
                raise Unreadable("it has a document with more objects and lists than any record")
            # It is measured again from its start, so it grows in few steps.
            more = min(max(_CHUNK, 7 * (end - start)), LARGEST_DOCUMENT + 1 - (end - start))
            if end < len(self._text) or not self._read(more):
                return
        raise Unreadable(f"its JSON is nested more than {DEEPEST} levels deep")

    def _read(self, size: int) -> bool:
        more = self._file.read(size)
        self._line += self._text.count("\n", 0, self.at)
        self._text, self.at = self._text[self.at :] + more, 0
        return bool(more)


def _object(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    # Programs disagree on which of two values counts, so one could be shown and one verified.
    if len(found := dict(fields)) < len(fields):
        raise Unreadable("an object in it has the same field twice")
    return found


def _number(text: str) -> int | float:
    if not abs(number := float(text)) <= sys.float_info.max:
        raise ValueError
    # Some programs' JSON has only floats, and they save 1 as 1.0.
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_number, parse_constant=_number)
