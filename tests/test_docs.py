"""The reference pages name everything that the code has."""

import re
from pathlib import Path

import pytest

from games.engine.narration import EVENT_TYPES
from games.engine.rules import OPTIONS
from tests.support.openapi import schema

ROOT = Path(__file__).parents[1]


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


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("api", routes),
        ("api", error_codes),
        ("api", lambda: EVENT_TYPES),
        ("rules", lambda: OPTIONS),
        ("operations", settings),
    ],
)
def test_nothing_is_left_out(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text()
    assert names() and {name for name in names() if f"{name}`" not in text} == set()


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.stem
)
def test_every_link_leads_somewhere(page):
    def leads_somewhere(file, anchor):
        target = page.parent / file if file else page
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text()) if anchor else []
        anchors = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
        return target.exists() and anchor in ("", *anchors)

    prose = re.sub(r"(?s)```.*?```", "", page.read_text())
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)
    assert [link for link in links if not leads_somewhere(*link)] == []
