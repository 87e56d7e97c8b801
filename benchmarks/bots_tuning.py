"""Tunes a network of the hard bot by playing, and writes it to `games/bots/hard/`.

    python -m benchmarks.bots_tuning duel|crowd BATCHES [CHECKPOINT]

It needs numpy. The bot plays a batch of rounds, now and then trying a move that it rates lower. A
critic learns the chance of winning from each decision, and the network is fitted to how much
better than expected each move turned out. With a checkpoint file, a later run goes on from it.
"""

import json
import pickle
import sys
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.bots_network import Network
from games.bots.bot import Bot
from games.bots.easy import BASELINE
from games.bots.hard import turn
from games.bots.hard.memory import Memory
from games.bots.medium import MEDIUM
from games.engine.setup import read_setup
from games.simulation.rounds import Player, play_round
from unoserver.refusals import Invalid

ROUNDS_A_BATCH = 5000
BATCHES_KEPT = 40
UNITS = 32
CRITIC_UNITS = 64
# How much of a move's credit comes from what followed, rather than from the critic.
TRACE = 0.7
# The network's unit of worth, as a chance of winning.
SCALE = 0.1
DECISIONS_A_STEP = 1024
STEPS_A_BATCH = 600


class Learner:
    """A hard bot for one round, which notes its decisions."""

    def __init__(self, network, daring, generator):
        self.network, self.daring, self.generator = network, daring, generator
        self.memory, self.heard, self.decisions = Memory(), 0, []
        self.player = Player("hard", Bot(self.take_turn, catches=True, remembers=True))

    def take_turn(self, view, me, random, story):
        self.memory.hear(story[self.heard :])
        self.heard = len(story)
        return turn.decide(view, me, random, self.memory, self.judge)

    def judge(self, players, moves):
        moves = np.array(moves, np.float32)
        worths = self.network.rate(moves) * (SCALE / self.daring)
        odds = np.exp(worths - worths.max()) + 0.01
        odds /= odds.sum()
        place = min(int(odds.cumsum().searchsorted(self.generator.random())), len(moves) - 1)
        self.decisions.append((moves, odds, place))
        return place


def random_table(name, random):
    """Most rounds have the classic deck and no house rule."""
    while random.random() < 0.25:
        seats = 2 if name == "duel" else random.choice([3, 3, 4, 4, 4, 5, 6, 8])
        rules = {
            "deck": random.choice(["swap", "swap", "shuffle"]),
            "scoring": random.choice(["winner", "winner", "lowest"]),
            "stacking": random.choice(["none", "none", "none", "same", "any"]),
            "seven_o": random.random() < 0.25,
            "draw_until_playable": random.random() < 0.15,
            "partners": random.random() < 0.4,
        }
        try:
            return seats, read_setup({"seats": seats, "rules": rules}).rules
        except Invalid:
            continue
    seats = 2 if name == "duel" else 4
    return seats, read_setup({"seats": seats, "rules": {"deck": "classic"}}).rules


def reward(result, seat, rules):
    if rules.scoring == "lowest":
        points = result.hand_points
        return 1 / len(points) + (sum(points) / len(points) - points[seat]) / 100
    return float(seat in result.winners)


class Batch:
    def __init__(self, name, number, network):
        random, generator = Random(f"tuning/{name}/{number}"), np.random.default_rng(number)
        daring = max(0.006, 0.03 * 0.9**number)
        decisions, rewards, wins = [], [], []
        for index in range(ROUNDS_A_BATCH):
            seats, rules = random_table(name, random)
            learners = {0: Learner(network, daring, generator)}
            players = [learners[0].player] + [Player("baseline", BASELINE)] * (seats - 1)
            mixed = random.random() < 0.3
            for seat in range(1, seats) if mixed else ():
                if random.random() < 0.35:
                    players[seat] = Player("medium", MEDIUM)
                else:
                    learners[seat] = Learner(network, daring, generator)
                    players[seat] = learners[seat].player
            result = play_round(players, rules, f"tuning/{name}/{number}/{index}")
            if rules.deck == "classic" and not mixed:
                wins.append(0 in result.winners)
            for seat, learner in learners.items():
                if learner.decisions:
                    decisions += learner.decisions
                    rewards += [np.nan] * (len(learner.decisions) - 1)
                    rewards.append(reward(result, seat, rules))

        self.win_share = np.mean(wins)
        # Not a number, except for a bot's last decision of a round.
        self.rewards = np.array(rewards, np.float32)
        self.sizes = np.array([len(moves) for moves, _, _ in decisions])
        self.starts = self.sizes.cumsum() - self.sizes
        moves = np.concatenate([moves for moves, _, _ in decisions])
        odds = np.concatenate([odds for _, odds, _ in decisions])
        self.states = np.add.reduceat(moves * odds[:, None], self.starts).astype(np.float16)
        self.moves = moves.astype(np.float16)
        # Summed with these, the worths give how far the move made was above the expected one.
        self.contrast = -odds
        self.contrast[self.starts + [place for _, _, place in decisions]] += 1

    def judge_by(self, critic):
        values = critic.rate(self.states.astype(np.float32))
        last, following = ~np.isnan(self.rewards), np.roll(values, -1)
        returns = np.where(last, self.rewards, following)
        for _ in range(15):
            later = (1 - TRACE) * following + TRACE * np.roll(returns, -1)
            returns = np.where(last, self.rewards, later)
        self.returns, self.surprises = returns, (returns - values) / SCALE

    def teach_critic(self, critic, generator, rate):
        chosen = generator.integers(len(self.sizes), size=DECISIONS_A_STEP)
        states = self.states[chosen].astype(np.float32)
        critic.learn(states, lambda values: values - self.returns[chosen], rate)

    def teach(self, network, generator, rate):
        chosen = generator.integers(len(self.sizes), size=DECISIONS_A_STEP)
        sizes = self.sizes[chosen]
        starts = sizes.cumsum() - sizes
        rows = np.repeat(self.starts[chosen] - starts, sizes) + np.arange(sizes.sum())
        contrast = self.contrast[rows]

        def errors(worths):
            misses = np.add.reduceat(worths * contrast, starts) - self.surprises[chosen]
            return np.repeat(misses, sizes) * contrast

        network.learn(self.moves[rows].astype(np.float32), errors, rate)


def fit(network, critic, batches, generator, steps):
    for _ in range(2):
        for batch in batches:
            batch.judge_by(critic)
        for step in range(steps // 2):
            rate = 0.003 * (1 - 2 * step / steps)
            batches[generator.integers(len(batches))].teach_critic(critic, generator, rate)
    for batch in batches:
        batch.judge_by(critic)
    for step in range(steps):
        rate = 0.004 * (1 - step / steps)
        batches[generator.integers(len(batches))].teach(network, generator, rate)


def main(name, count, checkpoint=None):
    network, critic, batches, done = Network(UNITS), Network(CRITIC_UNITS), [], 0
    if checkpoint and Path(checkpoint).exists():
        network, critic, batches, done = pickle.loads(Path(checkpoint).read_bytes())
    for number in range(done, done + int(count)):
        batches = [*batches, Batch(name, number, network)]
        # The oldest were played too badly to learn from.
        batches = batches[-min(BATCHES_KEPT, 2 + number * 3 // 4) :]
        fit(network, critic, batches, np.random.default_rng(number), STEPS_A_BATCH)
        print(f"batch {number}: {batches[-1].win_share:.3f} against baseline", flush=True)
    fit(network, critic, batches, np.random.default_rng(0), 5 * STEPS_A_BATCH)
    units = ",\n".join(json.dumps(unit) for unit in network.units())
    Path(turn.__file__).with_name(f"{name}.json").write_text(f"[\n{units}\n]\n")
    if checkpoint:
        Path(checkpoint).write_bytes(pickle.dumps((network, critic, batches, done + int(count))))


if __name__ == "__main__":
    main(*sys.argv[1:])
