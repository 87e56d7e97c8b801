"""How much a token may do. An operation names the weakest scope that reaches it."""

from typing import Literal, get_args

# The weakest first. Each may do all that those before it may.
Scope = Literal["read", "play", "full"]
SCOPES: tuple[Scope, ...] = get_args(Scope)


def reaches(scope: str, handler: object) -> bool:
    """Say whether such a token may use a view's method. One that names no scope needs `full`."""
    return scope in SCOPES[SCOPES.index(getattr(handler, "scope", "full")) :]
