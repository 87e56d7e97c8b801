"""All of an account's games at once. One stream says which have changed."""

import asyncio
from uuid import UUID

from games.bots.own import OwnBot
from games.commands.bot.api import Api, Refused, say
from games.commands.bot.seat import Ask, Seat
from games.commands.bot.tournament import Link, play_through
from games.engine.words import UNFINISHED
from unoserver.failure import Failure


async def play_all(api: Api, bot: OwnBot, ask: Ask, tournament: Link | None = None) -> None:
    """Play for ever or, given a tournament, until that is over."""
    try:
        await _introduce(api, bot)
        async with asyncio.TaskGroup() as tasks:
            following = tasks.create_task(_follow(api, bot, ask))
            if tournament:
                await play_through(api, tournament)
                following.cancel()
    except* Refused as refused:
        raise Failure(f"The server at {api.url} refuses: {refused.exceptions[0]}") from None


async def _introduce(api: Api, bot: OwnBot) -> None:
    me = await api.get("/me")
    if "bot" not in me:
        raise Failure(f"{api.url} does not answer as a UNO server does.")
    try:
        # No answer names a token's scope. This changes nothing, and takes `play`.
        await api.post(f"/games/{UUID(int=0)}/decline", {})
    except Refused as refused:
        if refused.code == "not_allowed":
            raise Failure(
                "The token in UNO_TOKEN can only read. It needs the scope play."
            ) from None
    say(f"{bot.name} plays as {me['username']} at {api.url}. Invite that name to a game.")
    if not me["bot"]:
        say("This is not a bot account, so its rated games are left to you.")


async def _follow(api: Api, bot: OwnBot, ask: Ask) -> None:
    seats: dict[str, Seat] = {}
    busy: set[str] = set()

    async def attend(seat: Seat) -> None:
        await seat.attend()
        busy.remove(seat.game_id)
        if not seat.is_unfinished:
            del seats[seat.game_id]

    async with asyncio.TaskGroup() as tasks:
        async for changes in api.stream("/me/stream"):
            for game_id in set(changes["gone"]) - busy:
                seats.pop(game_id, None)
            for change in changes["games"]:
                if (game_id := change["id"]) not in seats:
                    if change["status"] not in UNFINISHED:
                        continue
                    seats[game_id] = Seat(api, game_id, bot, ask)
                seats[game_id].hear_of(change["seq"])
                if game_id not in busy:
                    busy.add(game_id)
                    tasks.create_task(attend(seats[game_id]))
