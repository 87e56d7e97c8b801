"""Whether this process could take a move now."""

from games.models import Game


def check() -> None:
    """Raise the database's error if it cannot be reached, or has not been migrated."""
    Game.objects.order_by("pk").first()
