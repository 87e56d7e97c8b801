"""Screenshots, from a server of their own.

python -m tests.browser.pictures           makes docs/table.png again
python -m tests.browser.pictures FOLDER    saves every screen there, at three widths in both themes
"""

import os
import sys
import tempfile
from itertools import product
from pathlib import Path

import django

# The tests' client checks each answer against the schema, which takes Django.
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.browser.chromium import DESKTOP, PHONE, SMALL_PHONE, Visit, running_chromium  # noqa: E402
from tests.browser.screens import COLORS, people, walk  # noqa: E402
from tests.support.api import seat  # noqa: E402
from tests.support.mail import smtp_server  # noqa: E402
from tests.support.server import Server  # noqa: E402


def save_table(server, chromium, path):
    ada, bob = people(server, "Ada", "Bob")
    hands = [
        "red-3 red-skip yellow-7 green-2 green-draw2 blue-4 blue-reverse wild-draw4",
        "blue-9 red-9 red-1 yellow-4 yellow-5",
        "yellow-9 red-4 red-5 red-8 red-8 red-2 red-7",
        "wild green-7",
    ]
    draw = " ".join(f"{color}-{rank}" for color in COLORS for rank in ("0", "6", "6", "draw2"))
    setup = {"position": {"scores": [212, 148, 96, 173]}, "rules": {"turn_seconds": 90}}
    game = seat([ada, bob], hands, "blue-5", draw, bots=["medium", "hard"], **setup)
    size = {"width": 1100, "height": 720}
    visit = Visit(chromium, server.url, ada, size, color_scheme="dark").open(game)
    visit.play("Blue 4")
    visit.sees("Bob to play")
    bob.move(game, "play", "blue-9")
    visit.sees("Your turn")
    visit.page.mouse.move(0, 0)
    visit.page.screenshot(path=path)


def save_every_screen(server, chromium, folder):
    for name, visit in walk(server, lambda user: Visit(chromium, server.url, user)):
        for size, theme in product((DESKTOP, SMALL_PHONE, PHONE), ("dark", "light")):
            visit.page.set_viewport_size(size)
            visit.page.emulate_media(color_scheme=theme)
            path = folder / f"{name}-{size['width']}-{theme}.png"
            visit.page.screenshot(path=path, full_page=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        smtp_server() as mail,
        Server(
            Path(data), EMAIL_URL=f"smtp://127.0.0.1:{mail.port}", UNO_PUBLIC_URL="http://127.0.0.1"
        ) as server,
        running_chromium() as chromium,
    ):
        if len(sys.argv) > 1:
            save_every_screen(server, chromium, Path(sys.argv[1]))
        else:
            save_table(server, chromium, Path(__file__).parents[2] / "docs" / "table.png")
