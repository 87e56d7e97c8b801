"""One round between bots. Each is given its own view and story, as the server would give them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, cast

from games.bots.bot import Bot
from games.bots.own import OwnBot
from games.bots.roster import CATCH, move_by
from games.engine import game
from games.engine.cards import Card, Cards
from games.engine.chance import Occasion
from games.engine.events import Event
from games.engine.legality import legal_moves
from games.engine.moves import TURN_MOVES, Command
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.setup import Setup
from games.engine.table import Table
from games.engine.view import view_of
from games.simulation.own_seats import OwnSeats
from unoserver.reading import Json

# 2000-01-01. The clock moves on from it only by a catch's grace time.
_START = 946_684_800_000


class Player(NamedTuple):
    # What the others see in its seat's `bot`, or for an `OwnBot` as its player's name.
    name: str
    bot: Bot | OwnBot


class Result(NamedTuple):
    # Whoever went out, and their partner.
    winners: list[int]
    points: int
    hand_points: list[int]
    turns: int
    moves: int


class _QuickChance(NamedTuple):
    """Nobody audits a simulated deal, so it needs no hashes."""

    seed: str

    def shuffled(self, cards: Iterable[Card], occasion: Occasion) -> Cards:
        pile = list(cards)
        Random(f"{self.seed}/{occasion.use}").shuffle(pile)
        return tuple(pile)

    def below(self, limit: int, occasion: Occasion) -> int:
        return Random(f"{self.seed}/{occasion.use}").randrange(limit)


def play_round(
    players: Sequence[Player], rules: Rules, seed: str, position: Position | None = None
) -> Result:
    """Deal a round, or lay out `position`, and play it. An `OwnBot` may raise `BotFault`."""
    chance, random = _QuickChance(seed), Random(f"{seed}/bots")
    bots = {seat: it.bot for seat, it in enumerate(players) if isinstance(it.bot, Bot)}
    own_bots = {seat: it.bot for seat, it in enumerate(players) if isinstance(it.bot, OwnBot)}
    own = OwnSeats(own_bots, seed, _START) if own_bots else None
    # A seat with no bot's name is taken, as a person's is, so the deal waits for nobody.
    names = tuple(it.name if seat in bots else None for seat, it in enumerate(players))
    rules = replace(rules, max_rounds=1)
    setup = Setup(len(players), cast(tuple[str, ...], names), rules, position=position)
    outcome = game.create(setup, "", _START, chance)
    _, table, events = outcome
    events = events[[event.type for event in events].index("round_started") :]
    stories: dict[int, list[Json]] = {seat: [] for seat, bot in bots.items() if bot.remembers}

    def built_in_move() -> Command:
        if catch := _catch(table, bots):
            return catch
        seat = table.turn
        move = move_by(bots[seat], view_of(table, seat), random, stories.get(seat, ()))
        return Command(move, seat, "bot", table.at)

    turns = moves = 0
    while not table.over:
        for seat, story in stories.items():
            story += [as_seen_by(seat, event) for event in events]
        if own:
            own.hear(outcome)
        # As on a server, the built-in bots leave a UNO window to the others first.
        outcome = (own and own.move(table, chance)) or game.apply(table, built_in_move(), chance)
        turns += table.phase == "play" and outcome.command.move.type in TURN_MOVES
        moves += 1
        _, table, events = outcome

    assert table.last_round is not None
    winner, points, hand_points = (table.last_round[k] for k in ("winner", "points", "hand_points"))
    pair = () if winner is None else (winner, rules.partner_of(winner, len(players)))
    return Result([seat for seat in pair if seat is not None], points, hand_points, turns, moves)


def as_seen_by(seat: int, event: Event) -> Json:
    return {"type": event.type, **event.public, **event.private.get(seat, {})}


def _catch(table: Table, bots: Mapping[int, Bot]) -> Command | None:
    if table.uno_window:
        for seat, bot in bots.items():
            if bot.catches and CATCH in legal_moves(table, seat):
                return Command(CATCH, seat, "bot", table.uno_window.catchable_at)
    return None
