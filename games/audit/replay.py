"""Playing a game again from its seed, its first event and its recorded moves."""

from dataclasses import replace

from games.audit.chain import NOBODY
from games.audit.shuffle import SeededChance, commitment_to
from games.engine import game, versions
from games.engine.moves import Command
from games.engine.setup import read_setup
from games.engine.table import Table
from unoserver.reading import Integer, Json

_CHOSEN = ("seats", "bots", "rules", "start", "hosted_by", "waits_for_promises")


class Replay:
    def __init__(self, game_id: str, seed: bytes, created: Json, sealed: Json) -> None:
        """Prepare a replay from event 0's public fields, `created`, and its `sealed` ones."""
        chosen = {name: created.get(name) for name in _CHOSEN}
        hidden = sealed.get(NOBODY)
        position = hidden.get("position") if isinstance(hidden, dict) else None
        setup = read_setup({**chosen, "position": position})
        version = Integer(1, versions.RULES_VERSION)(created.get("rules_version"), "rules_version")
        self._setup = replace(setup, rules=replace(setup.rules, version=version))
        self._stored_options = set(chosen["rules"] or ())
        self._seed, self._chance = seed, SeededChance(game_id, seed)
        self._table: Table | None = None

    def skip_to(self, table: Table) -> None:
        """Go on from this table, as if the commands that led to it had been carried out."""
        self._table = table

    def next(self, command: Command) -> game.Outcome:
        """Carry out the next command. The first is the one that made the game."""
        if self._table is None:
            outcome = self._create(command)
        else:
            outcome = game.apply(self._table, command, self._chance)
        self._table = outcome.table
        return outcome

    def _create(self, command: Command) -> game.Outcome:
        commitment, promise = commitment_to(self._seed), command.move.entropy_hash
        outcome = game.create(self._setup, commitment, command.at, self._chance, promise)
        # An option that was added since the game was made is off, and was never hashed.
        options = outcome.events[0].public["rules"]
        for name in options.keys() - self._stored_options:
            del options[name]
        return outcome
