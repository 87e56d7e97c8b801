"""The web entry point."""

from unoserver.serving.app import application

__all__ = ["application"]
