"""The routes for getting back in, each file with its bodies and its answers."""
