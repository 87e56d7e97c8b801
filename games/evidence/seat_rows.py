"""A finished game as a row for each seat, for `export FILE.csv`."""

from collections.abc import Callable

from games.audit.chain import timestamp
from games.evidence import records, spreadsheets
from games.store.snapshots import Snapshot
from unoserver.rest.times import time_json

# A later feature adds its own from its `hooks`. Each is asked once for a game.
GAME_COLUMNS: dict[str, Callable[[Snapshot], object]] = {
    "game": lambda game: str(game.id),
    "game_name": lambda game: game.name,
    "created_at": lambda game: time_json(game.created_at),
    "started_at": lambda game: (start := records.start_of(game)) and start.public["at"],
    "finished_at": lambda game: timestamp(game.table.at),
    "end_reason": lambda game: game.table.end_reason,
    "rounds": lambda game: game.table.round,
    "rated": lambda game: game.rated,
    "practice": lambda game: game.table.practice,
}
_SEAT_COLUMNS = (
    *("seat", "player_id", "name", "bot", "score"),
    *("place", "outcome", "rating_before", "rating_after"),
)


def heading() -> bytes:
    return spreadsheets.MARK + spreadsheets.lines([[*GAME_COLUMNS, *_SEAT_COLUMNS]])


def lines_of(game: Snapshot) -> bytes:
    shared = [value_of(game) for value_of in GAME_COLUMNS.values()]
    return spreadsheets.lines([*shared, *_seat(game, it)] for it in range(len(game.table.seats)))


def _seat(game: Snapshot, number: int) -> list[object]:
    seat, result, person = game.table.seats[number], game.results[number], game.people.get(number)
    who = (person.id, person.username) if person else (None, None)
    bot = "account" if person and person.bot else seat.bot
    ratings = (result.rating_before, result.rating_after)
    return [number, *who, bot, seat.score, result.place, result.outcome, *ratings]
