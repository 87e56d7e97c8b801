"""The routes under `/tournaments`."""
