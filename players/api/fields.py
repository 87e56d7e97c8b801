"""What the bodies and answers of the accounts' routes share."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players import (
    emails,
    limits,
    usernames,
)
from players.authentication import player_of
from unoserver.rest.bodies import Body, Text
from unoserver.rest.times import TIME_FORMAT

SHORTEST_PASSWORD = 8


class Username(Text):
    def to_internal_value(self, data: Any) -> str:
        return usernames.cleaned(super().to_internal_value(data))


class Email(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=emails.LONGEST, **options)

    def to_internal_value(self, data: Any) -> str:
        return emails.cleaned(super().to_internal_value(data))


class Time(serializers.DateTimeField):
    def __init__(self, **options: Any) -> None:
        super().__init__(format=TIME_FORMAT, **options)


def password_field(**options: Any) -> Text:
    return Text(max_length=256, trim_whitespace=False, **options)


def device_name_field() -> Text:
    return Text(required=False, max_length=64, help_text="For the player's list of devices.")


class Proof(Body):
    current_password = password_field(required=False, help_text="Needed once there is a password.")


class NameAndPassword(Body):
    username = Username(required=False, max_length=usernames.LONGEST)
    password = password_field(required=False, min_length=SHORTEST_PASSWORD)


class PlayerSerializer(serializers.Serializer):
    id = serializers.CharField()
    username = serializers.CharField()
    bot = serializers.BooleanField(help_text="A program plays this account. Show it by the name.")


def secret_answer(answer: Any) -> Response:
    return Response(answer, 201, headers={"Cache-Control": "no-store"})


def count_password_guess(request: Request) -> None:
    # By id, since a token is enough to change the name.
    limits.count(limits.OWN_PASSWORD_GUESSES, player_of(request).id)
