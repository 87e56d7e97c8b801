"""Every module of 0.1.0 imports by its old path, with its functions and classes as they were."""

import ast
import inspect
import json
import subprocess
import sys
from importlib import import_module

import pytest

from games.audit.transcript import transcript
from games.audit.verify import verify
from games.commands.evidence import receipts_in
from games.commands.verdicts import describe
from games.selectors.changes import changed_since
from games.selectors.records import records_of
from players.models import Player
from tests.support.api import id_of, seat

# What only HTTP reaches: views, serializers, the thread pool and the database driver.
PLUMBING = (
    *("games.api.views", "games.api.schema", "games.api.queries", "games.api.titles"),
    *("games.api.once", "games.api.waiting", "players.views", "players.serializers"),
    *("unoserver.threads", "unoserver.waiting", "unoserver.database.base"),
    "unoserver.database.statement",
)


def old_modules(folder):
    for file in sorted(folder.rglob("*.py")):
        name = ".".join(file.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
        if not name.startswith(PLUMBING):
            yield name, ast.parse(file.read_text())


def differences(node, owner, path):
    """How each public function, class and method that `node` defines differs in `owner`."""
    for old in node.body:
        if not isinstance(old, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            continue
        if old.name.startswith("_") and old.name != "__init__":
            continue
        where = f"{path}.{old.name}"
        if old.name == "Meta":
            continue
        if not hasattr(owner, old.name):
            yield f"{where} is gone"
        elif isinstance(old, ast.ClassDef):
            yield from differences(old, getattr(owner, old.name), where)
            yield from field_differences(old, getattr(owner, old.name), where)
        elif callable(now := getattr(owner, old.name)):
            skipped = inspect.ismethod(now) and isinstance(node, ast.ClassDef)
            if not takes_the_same(old.args, inspect.signature(now), skipped):
                yield f"{where} takes other arguments"


def field_differences(old, now, where):
    is_record = hasattr(now, "_fields") or hasattr(now, "__dataclass_fields__")
    was = [it.target.id for it in old.body if isinstance(it, ast.AnnAssign)]
    if is_record and list(inspect.signature(now).parameters)[: len(was)] != was:
        yield f"{where} has other fields"


def takes_the_same(old, signature, skip_first):
    positional = [it.arg for it in old.posonlyargs + old.args][skip_first:]
    needed = positional[: len(positional) - len(old.defaults)]
    named = dict(zip((it.arg for it in old.kwonlyargs), old.kw_defaults, strict=True))
    try:
        bound = signature.bind(*positional, **dict.fromkeys(named))
        signature.bind(*needed, **{name: 0 for name, default in named.items() if default is None})
    except TypeError:
        return False
    return all(bound.arguments.get(name) == name for name in positional)


def test_every_function_and_class_is_there_with_the_same_arguments(old_source):
    modules = list(old_modules(old_source))
    assert len(modules) > 150
    assert [
        it for name, tree in modules for it in differences(tree, import_module(name), name)
    ] == []


@pytest.mark.parametrize(
    "old",
    [
        "def shuffle(cards): ...",
        "def matches(card, top, color): ...",
        "def matches(card, top_card, color=None): ...",
        "def is_wild(card, rules): ...",
    ],
)
def test_a_difference_is_noticed(old):
    assert list(differences(ast.parse(old), import_module("games.engine.cards"), "cards"))


def test_an_old_path_is_the_module_itself_even_as_the_first_import():
    program = (
        "from games.audit.history import Wrong, Discrepancy; assert Wrong is Discrepancy\n"
        "from games.engine.rules import RULES_VERSION\n"
        "import unoserver.commands.verify, games.commands.verify\n"
        "assert unoserver.commands.verify is games.commands.verify"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_what_only_old_programs_call_still_works(ada, bob, tmp_path):
    game = seat([ada, bob], ["red-1 red-2", "blue-1"])
    receipt = ada.post(f"{game}/moves", {"type": "resign"})["game"]["receipt"]
    player, kept = Player.objects.get(pk=ada.id), tmp_path / "receipt.json"
    kept.write_text(json.dumps(receipt))

    (record,) = records_of(player, None, None)
    assert record == ada.get(f"{game}/record")
    assert transcript(record, ["ada", "bob"]) == ada.get(f"{game}/transcript")
    assert changed_since(player, None)[0] == [(id_of(game), receipt["seq"], "finished", False)]
    verdict = {"valid": True, **vars(verify(record, None, receipts_in(str(kept))))}
    assert "Kept receipts that agree: 1." in describe([verdict])
