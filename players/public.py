"""What anyone may know of a player. A simulated game has it too, so it needs no Django."""

from typing import Annotated, TypedDict


class PlayerJson(TypedDict):
    id: str
    username: str
    bot: Annotated[bool, "A program plays this account. Show it by the name."]
