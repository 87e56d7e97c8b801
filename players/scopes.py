"""What a token that is lent to a bot or an auditor may do."""

from players.errors import OutOfScope
from players.models import Token
from unoserver.rest.schema import SCOPES


def check(token: Token, handler: object) -> None:
    """Refuse a token that is weaker than the route asks for. Most ask for a full one."""
    needed = getattr(handler, "scope", "full")
    if token.scope not in SCOPES[SCOPES.index(needed) :]:
        raise OutOfScope(token.scope)
