"""Django looks here for the app's models. Each feature keeps its own."""

from unoserver import features

features.load("models", within="games")
