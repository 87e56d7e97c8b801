"""The web process: the ASGI application, and what stands between it and Django's views."""
