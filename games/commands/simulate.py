"""`simulate`: bots play each other, with no server and no database."""

import json
import os
import secrets
import sys
import time
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from typing import Any

from games.bots.easy import BASELINE
from games.bots.own import BotFault, OwnBot
from games.bots.roster import BOTS
from games.commands.progress import progress
from games.engine.presets import PRESETS
from games.engine.rules import Rules, read_new_rules
from games.engine.setup import MOST_SEATS, setup_of
from games.engine.versions import RULES_VERSION
from games.simulation.rounds import Player
from games.simulation.series import RoundFailed, play_series
from games.simulation.tally import Interval, Tally
from unoserver.failure import Failure
from unoserver.reading import Json, Word
from unoserver.refusals import Invalid

KNOWN_BOTS = {"baseline": BASELINE, **BOTS}
MOST_ROUNDS = 10**9


def run_command(bots: list[str], *arguments: Any) -> None:
    """Run `simulate`. For a user's bot, first start again with string hashes that never vary.

    They set the order of a set, so a bot that took `max` of one could not repeat its round.
    """
    if any(":" in name for name in bots) and not os.environ.get("PYTHONHASHSEED"):
        again = [sys.executable, "-P", "-m", "unoserver", *sys.argv[1:]]
        os.execve(sys.executable, again, {**os.environ, "PYTHONHASHSEED": "0"})
    run_simulate(bots, *arguments)


def run_simulate(
    bots: list[str],
    rounds: int,
    rules_json: str | None,
    seed: int | None,
    as_json: bool,
    preset: str = "official",
    first_round: int = 1,
) -> None:
    players = _read_players(bots)
    rules = _read_rules(rules_json, preset, len(players))
    for flag, number in (("--rounds", rounds), ("--first-round", first_round)):
        if not 1 <= number <= MOST_ROUNDS:
            raise Failure(f"{flag} must be from 1 to {MOST_ROUNDS:,}, not {number}.")
    if seed is None:
        seed = secrets.randbits(32)

    started = time.perf_counter()
    try:
        with progress("Simulating", rounds) as done:
            tally = play_series(players, rules, rounds, seed, None, done, first_round)
    except RoundFailed as failed:
        raise Failure(
            f"In round {failed.number} with seed {seed}, {failed.cause}\n"
            f"To play that round alone, add: --seed {seed} --first-round {failed.number} --rounds 1"
        ) from None
    except BrokenProcessPool:
        raise Failure(f"A process crashed or was killed while it played seed {seed}.") from None
    report = _report(players, seed, tally, time.perf_counter() - started)
    print(json.dumps(report, indent=2) if as_json else _describe(report))


def _read_players(bots: list[str]) -> list[Player]:
    players = [_read_player(name.strip()) for name in bots if name.strip()]
    if not 2 <= (count := len(players)) <= MOST_SEATS:
        raise Failure(f"--bots takes 2 to {MOST_SEATS} names, such as easy,hard; got {count}.")
    return players


def _read_player(typed: str) -> Player:
    if ":" in typed:
        try:
            bot = OwnBot.named(typed)
        except BotFault as fault:
            raise Failure(str(fault)) from None
        return Player(bot.name, bot)
    if (name := typed.lower()) not in KNOWN_BOTS:
        raise Failure(
            f"There is no bot {name!r}. Choose from {', '.join(KNOWN_BOTS)}, or name a function "
            "of your own, as in mine:choose."
        )
    return Player(name, KNOWN_BOTS[name])


def _read_rules(rules_json: str | None, preset: str, seats: int) -> Rules:
    try:
        given = None if rules_json is None else json.loads(rules_json)
    except (ValueError, RecursionError) as error:
        raise Failure(f'--rules must be JSON, such as \'{{"deck": "classic"}}\': {error}') from None
    try:
        preset = Word(tuple(PRESETS))(preset, "--preset")
        rules = read_new_rules({} if given is None else given, preset)
        return replace(setup_of({"seats": seats, "rules": rules}).rules, version=RULES_VERSION)
    except Invalid as invalid:
        raise Failure(" ".join(str(invalid).split())) from None


def _report(players: list[Player], seed: int, tally: Tally, seconds: float) -> Json:
    return {
        "bots": [player.name for player in players],
        "seed": seed,
        "rounds": tally.turns.count,
        "mean_turns": tally.turns.mean,
        "mean_turns_interval": tally.turns.mean_interval(),
        "mean_points": tally.points.mean,
        "mean_points_interval": tally.points.mean_interval(),
        "win_share": [wins.mean for wins in tally.wins],
        "win_share_interval": [wins.share_interval() for wins in tally.wins],
        "mean_hand_points": [points.mean for points in tally.hand_points],
        "mean_hand_points_interval": [points.mean_interval() for points in tally.hand_points],
        "moves_per_second": round(tally.moves / seconds),
    }


def _describe(report: Json) -> str:
    width = max(10, *(len(name) + 2 for name in report["bots"]))
    lines = [f"{'Bot':<{width}}{'Rounds won':<28}Points left in hand"]
    for place, name in enumerate(report["bots"]):
        won, left = (
            _figure(report[field][place], report[f"{field}_interval"][place], style)
            for field, style in (("win_share", ".1%"), ("mean_hand_points", ".1f"))
        )
        lines.append(f"{name:<{width}}{won:<28}{left}")
    return "\n".join(
        [
            *lines,
            "",
            f"Turns a round:  {_figure(report['mean_turns'], report['mean_turns_interval'])}",
            f"Points a round: {_figure(report['mean_points'], report['mean_points_interval'])}",
            f"Rounds: {report['rounds']:,}, with seed {report['seed']}, at "
            f"{report['moves_per_second']:,} moves a second. In brackets are 95% intervals.",
        ]
    )


def _figure(value: float, interval: Interval | None, style: str = ".1f") -> str:
    if interval is None:
        return f"{value:{style}}"
    return f"{value:{style}} ({interval[0]:{style}} to {interval[1]:{style}})"
