from django.apps import AppConfig

from unoserver import features


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        features.load("hooks", within=self.name)
