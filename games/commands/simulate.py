"""`simulate`: bots play each other, with no server and no database."""

import json
import secrets
import time
from dataclasses import replace

from games.bots.easy import BASELINE
from games.bots.roster import BOTS
from games.commands.progress import progress
from games.engine.errors import Invalid
from games.engine.reading import Json
from games.engine.rules import Rules
from games.engine.setup import MOST_SEATS, read_setup
from games.engine.versions import RULES_VERSION
from games.simulation.rounds import Player
from games.simulation.series import play_series
from games.simulation.tally import Interval, Tally
from unoserver.failure import Failure

KNOWN_BOTS = {"baseline": BASELINE, **BOTS}
MOST_ROUNDS = 10**9


def run_simulate(
    bots: list[str], rounds: int, rules_json: str | None, seed: int | None, as_json: bool
) -> None:
    players = _read_players(bots)
    rules = _read_rules(rules_json, len(players))
    if not 1 <= rounds <= MOST_ROUNDS:
        raise Failure(f"--rounds must be from 1 to {MOST_ROUNDS:,}, not {rounds}.")
    if seed is None:
        seed = secrets.randbits(32)

    started = time.perf_counter()
    with progress("Simulating", rounds) as done:
        tally = play_series(players, rules, rounds, seed, on_progress=done)
    report = _report(players, seed, tally, time.perf_counter() - started)
    print(json.dumps(report, indent=2) if as_json else _describe(report))


def _read_players(bots: list[str]) -> list[Player]:
    names = [name.strip().lower() for name in bots if name.strip()]
    for name in names:
        if name not in KNOWN_BOTS:
            raise Failure(f"There is no bot {name!r}. Choose from {', '.join(KNOWN_BOTS)}.")
    if not 2 <= len(names) <= MOST_SEATS:
        raise Failure(f"--bots takes 2 to {MOST_SEATS} names, such as easy,hard; got {len(names)}.")
    return [Player(name, KNOWN_BOTS[name]) for name in names]


def _read_rules(rules_json: str | None, seats: int) -> Rules:
    try:
        given = {} if rules_json is None else json.loads(rules_json)
    except (ValueError, RecursionError) as error:
        raise Failure(f'--rules must be JSON, such as \'{{"deck": "classic"}}\': {error}') from None
    try:
        rules = read_setup({"seats": seats, "rules": given}).rules
        return replace(rules, version=RULES_VERSION)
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
    lines = [f"{'Bot':<10}{'Rounds won':<28}Points left in hand"]
    for place, name in enumerate(report["bots"]):
        won, left = (
            _figure(report[field][place], report[f"{field}_interval"][place], style)
            for field, style in (("win_share", ".1%"), ("mean_hand_points", ".1f"))
        )
        lines.append(f"{name:<10}{won:<28}{left}")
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
