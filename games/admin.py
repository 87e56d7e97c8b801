"""Django looks here for the admin's pages. Each feature keeps its own."""

from unoserver import features

features.load("admin", within="games")
