"""A user's own bot: a function `choose(game, events)`. Only commands load one, never the server."""

import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

import orjson

from games.engine.moves import MOVE_FIELDS, Move, move_of
from unoserver.reading import Json, read_object
from unoserver.refusals import Invalid

Choose = Callable[[Json, list[Json]], object]

# A move may have them, as in the API. Whoever makes the move sees to its guards.
_GUARDS = ("expected_seq", "expected_turn_id")


class BotFault(Exception):
    """The function could not be loaded, raised, or gave no legal move. The message says which."""


class OwnBot(NamedTuple):
    """It holds only names, so that another process can load it too."""

    # Such as `mine:choose`.
    name: str
    # Where its modules are looked for first.
    folder: str

    @classmethod
    def named(cls, typed: str) -> "OwnBot":
        """Load the function, or raise `BotFault`. `./mine.py:choose` is `mine:choose`."""
        module, _, function = (part.strip() for part in typed.partition(":"))
        module = module.removeprefix("./").removesuffix(".py").replace("/", ".")
        if not function or not all(f"{module}.{function}".split(".")):
            raise BotFault(
                f"{typed.strip()!r} names no function. Write mine:choose for the function choose "
                "in mine.py, in this folder."
            )
        bot = cls(f"{module}:{function}", str(Path.cwd()))
        _load(*bot)
        return bot

    def ask(self, game: Json, events: Sequence[Json]) -> Move | None:
        """Get its move, for the engine to judge. Out of turn it may choose none."""
        choose = _load(*self)
        try:
            with _as_users_code(self.folder):
                # Events are not copied one by one: in a long round that would cost the most.
                answer = choose(orjson.loads(orjson.dumps(game)), list(events))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotFault(f"{self.name} raised an exception.\n{_traceback_of(error)}") from None
        if answer is None and game["turn"] != game["me"]["seat"]:
            return None
        if not isinstance(answer, dict) or not all(isinstance(name, str) for name in answer):
            raise self.refused(answer, "A move is a dict, and one is needed in its turn.", game)
        fields = {name: value for name, value in answer.items() if name not in _GUARDS}
        try:
            return move_of(read_object(fields, "", MOVE_FIELDS, required=["type"]))
        except Invalid as invalid:
            raise self.refused(answer, invalid.detail, game) from None

    def refused(self, answer: object, why: str, game: Json) -> BotFault:
        me = game["me"]
        when = "in its turn" if game["turn"] == me["seat"] else "out of turn, where None is allowed"
        return BotFault(
            f"{self.name} returned {_short(answer)}, which is not a legal move. {why}\n"
            f"It was asked {when}, with {' '.join(me['hand'])} in hand and {game['top_card']} on "
            f"top. The legal moves were {me['legal_moves']}."
        )


def _short(answer: object) -> str:
    shortener = reprlib.Repr()
    shortener.maxdict, shortener.maxother = 8, 80
    return shortener.repr(answer)


@contextmanager
def _as_users_code(folder: str) -> Iterator[None]:
    # Only for this long, so that no file of theirs is taken for a module of ours.
    sys.path.insert(0, folder)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        with suppress(ValueError):
            sys.path.remove(folder)


@cache
def _load(name: str, folder: str) -> Choose:
    module_name, _, function_name = name.partition(":")
    top = module_name.partition(".")[0]
    here = PathFinder.find_spec(top, [folder])
    taken = top in sys.modules and getattr(sys.modules[top], "__file__", None)
    if here and here.origin and top in sys.modules and taken != here.origin:
        raise BotFault(f"Another module is called {top} already. Give yours another name.")
    try:
        with _as_users_code(folder):
            module = import_module(module_name)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            raise BotFault(f"There is no module {module_name} in {folder}, or installed.") from None
        raise BotFault(f"{module_name} could not be imported.\n{_traceback_of(error)}") from None
    function: Choose | None = getattr(module, function_name, None)
    if not callable(function):
        where = getattr(module, "__file__", None) or module_name
        raise BotFault(f"There is no function {function_name} in {where}.")
    return function


def _traceback_of(error: BaseException) -> str:
    """Format it without our frame, and without those of the import machinery."""
    told = traceback.TracebackException.from_exception(error)
    told.stack[:] = [it for it in told.stack[1:] if "importlib" not in it.filename]
    return "".join(told.format()).rstrip()
