from games.blocks.models import Contact


class Friend(Contact):
    """Someone whom the owner wants to play again, and takes invitations from."""
