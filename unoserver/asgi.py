"""The web entry point."""

from unoserver.roles import set_up_django

set_up_django()

from unoserver.serving.app import application  # noqa: E402

__all__ = ["application"]
