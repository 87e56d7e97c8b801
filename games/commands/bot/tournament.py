"""Entering a tournament by its link. Its games then come to the bot like any others."""

import asyncio
import re
from typing import NamedTuple

from games.commands.bot.api import Api, say
from unoserver.failure import Failure

_LINK = re.compile(r"(\S+?)/*#/tournaments/([0-9a-f-]{36})(?:\?code=([0-9a-z-]+))?", re.IGNORECASE)
_LOOK_SECONDS = 2


class Link(NamedTuple):
    server: str
    id: str
    code: str | None

    @classmethod
    def read(cls, typed: str) -> "Link":
        """Read a link, and leave out any full stop or bracket that was copied with it."""
        if (found := _LINK.match(typed.strip().lstrip("(<[\"'"))) is None:
            raise Failure("--tournament takes a link such as https://host/#/tournaments/ID?code=X.")
        return cls(found[1], found[2].lower(), found[3])


async def play_through(api: Api, link: Link) -> None:
    """Enter the tournament, and return once it is over and the bot's last game with it."""
    path = f"/tournaments/{link.id}"
    tournament = await api.post(f"{path}/join", {"invite_code": link.code})
    say(f"Entered the tournament {tournament['name']}.")
    while tournament["me"]["game"] or tournament["status"] in ("waiting", "active"):
        if why := not tournament["me"]["game"] and tournament["me"]["withdrawn"]:
            raise Failure(f"This account is withdrawn from the tournament ({why}).")
        await asyncio.sleep(_LOOK_SECONDS)
        tournament = await api.get(path)
    if tournament["status"] == "cancelled":
        say("The tournament was cancelled.")
    else:
        me = tournament["me"]
        say(f"The tournament is over: rank {me['rank']}, with {me['points']:g} points.")
