"""Records made straight from the engine, as an honest or a dishonest operator could."""

import json
from pathlib import Path

from games.audit.chain import BEFORE_FIRST_EVENT, Chain
from games.audit.receipts import Signer
from games.audit.record import lazy_record_of, whole
from tests.support.table import GAME_ID

SIGNER = Signer(bytes([1] * 32))
KEPT = sorted((Path(__file__).parents[1] / "records").glob("*.json*"))


def kept(name):
    return json.loads(next(path for path in KEPT if path.stem == name).read_text())


def signed(game, signer=SIGNER):
    """Hashes and signs whatever is in `game.outcomes`, legal or not."""
    chain, head, moves, links = Chain(GAME_ID, game.seed), BEFORE_FIRST_EVENT, [], []
    for outcome in game.outcomes:
        moves.append((head.seq + 1, outcome.command))
        links += chain.extend(head, outcome)
        head = links[-1].head
    names, receipt = [None] * len(game.state.seats), signer.sign(GAME_ID, head)
    record = whole(
        lazy_record_of(game.seed, game.state, names, moves, links, receipt, signer.public_key)
    )
    return json.loads(json.dumps(record))
