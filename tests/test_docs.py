"""The manual names everything that the code has, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from games.engine.narration import EVENT_TYPES
from games.engine.rules import OPTIONS
from tests.support.openapi import schema

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def routes():
    return [path.removeprefix("/api/v1").replace("game_id", "id") for path in schema()["paths"]]


def error_codes():
    operations = [operation for path in schema()["paths"].values() for operation in path.values()]
    answers = [answer for operation in operations for answer in operation["responses"].items()]
    said = " ".join(answer["description"] for status, answer in answers if int(status) >= 400)
    return re.findall(r"`(\w+)`", said)


def settings():
    source = "".join(file.read_text() for file in (ROOT / "unoserver").rglob("*.py"))
    return re.findall(r'"(UNO_\w+)"', source)


def links(page):
    """Gives the file and the anchor of each link that stays within the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]


@pytest.mark.parametrize(
    ("patterns", "names"),
    [
        (["apps/*.md", "auditors/records.md"], routes),
        (["apps/errors.md"], error_codes),
        (["apps/events.md"], lambda: EVENT_TYPES),
        (["players/options.md"], lambda: OPTIONS),
        (["operators/*.md"], settings),
    ],
    ids=["routes", "error codes", "events", "options", "settings"],
)
def test_nothing_is_left_out(patterns, names):
    text = "".join(page.read_text() for it in patterns for page in (ROOT / "docs").glob(it))
    assert names() and {name for name in names() if f"{name}`" not in text} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    def leads_somewhere(target, anchor):
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in links(page) if not leads_somewhere(*link)] == []


@pytest.mark.parametrize("reader", ["players", "organisers", "apps", "operators", "auditors"])
def test_a_readers_first_page_leads_to_all_the_others(reader):
    first = (ROOT / "docs" / reader / "README.md").resolve()
    assert set(first.parent.glob("*.md")) - {target for target, _ in links(first)} <= {first}
