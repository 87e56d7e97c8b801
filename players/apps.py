from django.apps import AppConfig

from unoserver import features


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        features.load("hooks", within=self.name)
