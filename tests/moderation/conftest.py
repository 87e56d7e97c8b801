from tests.players.conftest import mailbox, use_smtp  # noqa: F401
