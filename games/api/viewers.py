"""From which seat a request sees a game. Every route that a `read` token reaches asks here."""

from uuid import UUID

from rest_framework.request import Request

from games.selectors.snapshots import Snapshot, load_for
from players.authentication import device_of, player_of


def viewer_of(request: Request, snapshot: Snapshot) -> int | None:
    """Find the caller's seat. Until a game is over, a `read` token sees it as a spectator."""
    return None if only_watches(request, snapshot) else snapshot.seat_of(player_of(request))


def only_watches(request: Request, snapshot: Snapshot) -> bool:
    return scope_only_watches(device_of(request).scope, snapshot)


def scope_only_watches(scope: str, snapshot: Snapshot) -> bool:
    return scope == "read" and not snapshot.table.over


def load_as_seen(request: Request, game_id: UUID) -> tuple[Snapshot, int | None]:
    """Read a game that the caller may see, with the seat that they see it from."""
    snapshot, seat = load_for(player_of(request), game_id)
    return snapshot, None if only_watches(request, snapshot) else seat
