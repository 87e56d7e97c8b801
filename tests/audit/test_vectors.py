"""The test vectors in the docs are what the code gives."""

from pathlib import Path

import pytest
import rfc8785
from hypothesis import given
from hypothesis import strategies as st

from games.audit.chain import Chain, Head
from games.audit.hashing import mac, tagged
from games.audit.shuffle import SeededChance, commitment_to
from games.engine.chance import Occasion
from games.engine.deck import deck_of
from games.engine.rules import Rules
from tests.support.records import SIGNER
from tests.support.table import GAME_ID

SEED, ENTROPY = bytes(range(32)), (None, "ff" * 32)
PUBLIC = {
    "type": "cards_drawn",
    "at": "2027-01-15T08:00:00Z",
    "by": "player",
    "seat": 1,
    "count": 1,
    "reason": "turn",
}
MOVE = {"type": "draw", "seat": 1, "by": "player", "at_ms": 1800000000000}
PRIVATE = {"1": {"cards": ["red-7"]}}


def written(value):
    return f"`{rfc8785.dumps(value).decode()}`"


def vectors():
    key, chain = mac(SEED, "round", [GAME_ID, 1, ENTROPY]), Chain(GAME_ID, SEED)
    deck = SeededChance(GAME_ID, SEED).shuffled(deck_of(Rules()), Occasion(1, ENTROPY, 1))
    link = chain.link(Head(8, "00" * 32), PUBLIC, PRIVATE, MOVE)
    covered = f"`public` {written(PUBLIC)} and `move` {written(MOVE)}"
    rows = {
        "The commitment": commitment_to(SEED),
        "The key of round 1": key.hex(),
        "Its block 0 of use 1": mac(key, "rand", [1, 0]).hex(),
        "The top of the `swap` deck, shuffled by use 1": " ".join(deck[:6]),
        "The salt of event 9 for seat 1": chain.salt(9, "1"),
        f"Its seal over {written(PRIVATE['1'])}": chain.seals(9, PRIVATE)["1"],
        f"Its hash, with `previous` all zeros, {covered}": link.hash,
        "The public key": SIGNER.public_key.hex,
        "Its `key_id`": SIGNER.public_key.key_id,
        "The signature of the receipt for that hash": SIGNER.sign(GAME_ID, link.head).signature,
    }
    return "".join(f"| {name} | `{value}` |\n" for name, value in rows.items())


def test_the_docs_have_the_right_vectors():
    assert vectors() in (Path(__file__).parents[2] / "docs/auditors/format.md").read_text()


@pytest.mark.thorough
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-(2**53) + 1, 2**53 - 1) | st.text(),
        lambda inner: (
            st.lists(inner) | st.dictionaries(st.text(st.characters(codec="ascii")), inner)
        ),
    )
)
def test_what_is_hashed_is_the_rfc_8785_form(value):
    assert tagged("tag", value) == rfc8785.dumps(["uno/v1/tag", value])
