"""Answers whose size grows with a game, or with how many games a player has."""

from rest_framework.request import Request
from rest_framework.views import APIView

from players import limits
from players.authentication import player_of


class Download(APIView):
    def check_throttles(self, request: Request) -> None:
        limits.count(limits.DOWNLOADS, player_of(request).id)
