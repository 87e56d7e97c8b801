from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    """An app of its own, so that its migrations go with its folder."""

    name = "games.tournaments"
