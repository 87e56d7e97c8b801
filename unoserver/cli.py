"""The `uno-game-server` command. Each subcommand imports what it needs only when it is run."""

import os
import re
import sys
from argparse import REMAINDER, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import date
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

from unoserver.failure import Failure
from unoserver.local.data_folder import DataFolder

# Each command's function, and how its arguments are taken from what was typed.
_COMMANDS: dict[str, tuple[str, Callable[[Namespace], tuple[object, ...]]]] = {
    "serve": ("unoserver.local.serve:serve", lambda it: (it.host, it.port, _folder(it))),
    "web": ("unoserver.roles:run_web", lambda it: (it.host, it.port)),
    "worker": ("unoserver.roles:run_worker", lambda it: (it.health_host, it.health_port)),
    "scheduler": ("unoserver.roles:run_scheduler", lambda it: (it.health_host, it.health_port)),
    "demo": ("games.commands.demo.game:play_demo", lambda it: (it.url, it.target_score, it.pause)),
    "simulate": (
        "games.commands.simulate:run_command",
        lambda it: (
            *(it.bots.split(","), it.rounds, it.rules, it.seed, it.json),
            *(it.preset, it.first_round),
        ),
    ),
    "bot": ("games.commands.bot.command:run_bot", lambda it: (it.function, it.url, it.tournament)),
    "verify": (
        "games.commands.verify:run_verify",
        lambda it: (it.record, it.keys, it.receipts, it.json, it.log, it.complete),
    ),
    "watch-log": (
        "games.commands.watch_log:run_watch_log",
        lambda it: (it.url, it.keys, it.state, it.accept),
    ),
    "audit": (
        "games.evidence.commands.audit:run_audit",
        lambda it: (_folder(it), it.keys, it.json),
    ),
    "export": (
        "games.evidence.commands.export:run_export",
        lambda it: (_folder(it), it.file, it.since, it.until),
    ),
    "rotate-key": ("games.evidence.commands.keys:rotate_key", lambda it: (_folder(it), it.print)),
    "backup": ("unoserver.local.backup:backup", lambda it: (_folder(it), it.path, it.keep)),
    "restore": ("unoserver.local.restore:restore", lambda it: (_folder(it), it.file, it.old)),
    "doctor": ("unoserver.local.doctor:doctor", lambda it: (_folder(it), it.json)),
    "manage": ("unoserver.cli:manage", lambda it: (it.arguments,)),
}


def main() -> None:
    given = _parser().parse_args()
    function, arguments = _COMMANDS[given.command]
    try:
        sys.exit(resolve_name(function)(*arguments(given)))
    except Failure as failure:
        sys.exit(f"uno-game-server: {failure}")
    except BrokenPipeError:
        # The output went to `head`, say. Python would report the same again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="uno-game-server", description="A REST server for UNO.")
    parser.add_argument("--version", action="version", version=version("uno-game-server"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, about: str) -> ArgumentParser:
        added = commands.add_parser(name, help=about, description=about)
        added.set_defaults(command=name)
        return added

    serve = command("serve", "Run the whole service on this machine.")
    web = command("web", "Run the web server alone.")
    for listener in (serve, web):
        listener.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
        listener.add_argument("--port", type=_number(whole_number, 1, 65535), default=8000)
    worker = command("worker", "Run a worker alone: for bots, timers, pushes and mail.")
    scheduler = command("scheduler", "Run the scheduler alone: it queues whatever is due.")
    for role in (worker, scheduler):
        role.add_argument("--health-host", default="127.0.0.1")
        role.add_argument(
            "--health-port",
            type=_number(whole_number, 1, 65535),
            help="answer /healthz on this port",
        )

    demo = command("demo", "Play a narrated game against a running server.")
    demo.add_argument("--url", default="http://127.0.0.1:8000", help="the server's address")
    demo.add_argument(
        "--pause",
        type=_number(float, 0, 60),
        default=0.1 if sys.stdout.isatty() else 0,
        help="seconds between lines",
    )
    demo.add_argument("--target-score", type=_number(whole_number, 1, 5000), default=500)

    simulate = command("simulate", "Play bots against each other, with no database.")
    simulate.add_argument("--bots", required=True, help="such as easy,hard or mine:choose,hard")
    simulate.add_argument("--rounds", type=whole_number, required=True)
    simulate.add_argument("--preset", default="official", help="options to start from")
    simulate.add_argument("--rules", metavar="JSON", help="a game's options")
    simulate.add_argument("--seed", type=whole_number)
    simulate.add_argument(
        "--first-round", type=whole_number, default=1, metavar="N", help="skip the rounds before"
    )
    simulate.add_argument("--json", action="store_true", help="answer in JSON")

    bot = command("bot", "Play a function of your own on a server. Its token is in UNO_TOKEN.")
    bot.add_argument("function", help="such as mine:choose, for choose in mine.py")
    bot.add_argument("--url", help="the server's address, by default http://127.0.0.1:8000")
    bot.add_argument("--tournament", metavar="LINK", help="enter it, and stop when it is over")

    verify = command("verify", "Check records. Exit 0 valid, 1 not, 2 unreadable.")
    verify.add_argument("record", help="one record, or NDJSON of many; - is standard input")
    verify.add_argument(
        "--receipts", metavar="FILE", help="receipts that players kept, or the page's evidence"
    )
    verify.add_argument("--log", metavar="URL", help="require each game to be in this public log")
    verify.add_argument(
        "--complete", action="store_true", help="require a record for each entry and receipt"
    )
    watch = command("watch-log", "Check that a public log has only grown. Exit 1 if it has not.")
    watch.add_argument("url", help="such as https://host/log")
    watch.add_argument("--keys", metavar="FILE", required=True, help="what GET /keys gives")
    watch.add_argument(
        "--state", metavar="FILE", type=Path, required=True, help="where it keeps what it has seen"
    )
    watch.add_argument("--accept", action="store_true", help="go on from a log that was rewritten")
    audit = command("audit", "Replay the stored games, and report any that differ.")
    for checker in (verify, audit):
        checker.add_argument("--keys", metavar="FILE", help="what GET /keys gives")
        checker.add_argument("--json", action="store_true", help="answer in JSON")
    export = command("export", "Write all finished games, as records for verify or as CSV.")
    export.add_argument(
        "file", nargs="?", default="-", help="NDJSON, or CSV if named *.csv; *.gz is gzipped"
    )
    for edge, which in (("--since", "first"), ("--until", "last")):
        export.add_argument(edge, type=_day, metavar="DAY", help=f"the {which} day, in UTC")
    rotate = command("rotate-key", "Replace the key that signs receipts.")
    rotate.add_argument("--print", action="store_true", help="only print a new key")
    backup = command("backup", "Save the database and the keys to a file.")
    backup.add_argument("path", help="a file, gzipped if named *.gz; a folder; or - for a pipe")
    backup.add_argument(
        "--keep",
        type=_number(whole_number, 1, 100_000),
        metavar="N",
        help="delete all but the folder's N newest",
    )
    restore = command("restore", "Fill an empty data folder or database from a backup.")
    restore.add_argument("file", help="- is standard input")
    restore.add_argument(
        "--old", help="the data folder or database URL that it was made from, or none"
    )
    doctor = command("doctor", "Try each thing that is set up. Exit 1 if any is wrong.")
    doctor.add_argument("--json", action="store_true", help="answer in JSON")
    manage = command("manage", "Run one of Django's commands, such as migrate.")
    manage.add_argument("arguments", nargs=REMAINDER)

    for keeper in (serve, audit, export, rotate, backup, restore, doctor):
        keeper.add_argument("--data-dir", type=Path, help="where the database and secrets are kept")
    return parser


def whole_number(text: str) -> int:
    return int(re.sub(r"\.0*$", "", text.strip()))


def _number(kind: Callable[[str], float], low: int, high: int) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise ArgumentTypeError(f"must be from {low} to {high}")
        return value

    return number


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError("must be a day, such as 2027-01-31") from None


def _folder(given: Namespace) -> DataFolder:
    return DataFolder.chosen(given.data_dir)


def manage(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "unoserver.settings")
    execute_from_command_line(["uno-game-server manage", *arguments])
