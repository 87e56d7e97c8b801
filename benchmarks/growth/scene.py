"""The few players and games that are made over the API. All the others are copies of them."""

from typing import NamedTuple
from uuid import uuid4

from games.evidence.log.appending import add_a_batch
from games.results.conduct import ENOUGH_MOVES
from tests.support.api import InProcess, User, id_of, seat

PASSWORD = "plum tree lantern"


class Caller(NamedTuple):
    """A player with a game in every state, so that each route has one that it will take."""

    id: str
    name: str
    token: str
    device: str
    rival: str
    # Someone whom they have never met.
    stranger: str
    stranger_name: str
    # Games' ids, by their state.
    games: dict[str, str]
    invite_code: str


class Scene(NamedTuple):
    newcomer: Caller
    veteran: Caller
    # What the rest of the database is copied from.
    crowd: Caller


def make() -> Scene:
    scene = Scene(*map(_caller, Scene._fields))
    add_a_batch()
    return scene


def _caller(name: str) -> Caller:
    visitor = User(InProcess())
    me, rival, stranger, invitee = (
        visitor.sign_up(f"{name} {it}", PASSWORD) for it in ("one", "two", "three", "four")
    )
    position = {"hands": ["red-2 blue-5 wild", "red-9 green-1"], "draw": "green-2 green-3"}
    games = {
        "my turn": seat([me, rival], **position, rules={"vacations": True}),
        "finished": seat([me, rival], visibility="public"),
        "rated": seat([me, rival], visibility="public"),
        "hosted": seat([me, rival], seats=4, bots=["easy"]),
        "open": rival.create(seats=3, visibility="public"),
        "organised": _organise(me),
    }
    _play_out(games["finished"], [me, rival])
    rival.invite(me, games["open"])
    me.invite(invitee, games["hosted"])
    return Caller(
        id=me.id,
        name=me.player["username"],
        token=me.token,
        device=me.get("/me/devices")["results"][0]["id"],
        rival=rival.id,
        stranger=stranger.id,
        stranger_name=stranger.player["username"],
        games={state: str(id_of(game)) for state, game in games.items()},
        invite_code=rival.get(games["open"])["invite_code"],
    )


def _organise(me: User) -> str:
    """Have two guests finish a game that the player hosts without a seat."""
    game = me.create(seats=2, host_plays=False, start="when_full")
    for guest in (User(me.transport).sign_up() for _ in range(2)):
        guest.post(f"{game}/join", {"invite_code": me.get(game)["invite_code"]})
    guest.move(game, "resign")
    return game


def add_the_rest(caller: Caller) -> None:
    """Add what a player can have only so much of, once everything has been copied."""
    me = User(InProcess(), caller.token)
    me.ok("PUT", f"/me/friends/{caller.rival}")
    made = me.post(
        "/tournaments", {"name": "Cup", "rounds": 3, "table_size": 2, "round_seconds": 600}
    )
    account = {"username": caller.stranger_name, "password": PASSWORD}
    for user in (me, User(me.transport, me.post("/tokens", account)["token"])):
        user.post(f"/tournaments/{made['id']}/join", {"invite_code": made["invite_code"]})


def _play_out(game: str, users: list[User]) -> None:
    """Make enough moves from each seat for it to be rated as a contest, and then resign."""
    draws = [0, 0]
    while min(draws) < ENOUGH_MOVES:
        turn = users[0].get(game)["turn"]
        moves = users[turn].get(game)["me"]["legal_moves"]
        move = next(it for it in moves if it["type"] != "play")
        users[turn].post(f"{game}/moves", move, key=str(uuid4()))
        draws[turn] += move["type"] == "draw"
    users[1].move(game, "resign")
