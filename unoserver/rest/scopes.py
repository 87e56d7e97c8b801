"""How much a token may do. A route names the weakest scope that reaches it."""

from typing import Literal, get_args

# The weakest first. Each may do all that those before it may.
Scope = Literal["read", "play", "full"]
SCOPES: tuple[Scope, ...] = get_args(Scope)


def reaches(scope: str, needed: Scope) -> bool:
    return scope in SCOPES[SCOPES.index(needed) :]
