"""The code that lets someone into a private game."""

import secrets

from players import base32

_LENGTH = 12


def new() -> str:
    return base32.random_text(_LENGTH)


def as_stored(typed: str) -> str:
    return base32.as_meant(typed)


def same(typed: str, stored: str) -> bool:
    return secrets.compare_digest(as_stored(typed), stored)
