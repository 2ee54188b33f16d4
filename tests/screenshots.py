"""Follows the manual's two short pages in the demo, and takes their pictures and the README's.

Run `python -m tests.screenshots .venv/bin/provoco`.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.browser import demo

DOCS = Path(__file__).parents[1] / "docs"
GAP = 12


def seen_by(visitor):
    visitor.page.mouse.move(0, 0)  # Or else the button under it would look chosen.
    visitor.settle()
    return Image.open(io.BytesIO(visitor.page.screenshot()))


def save(name, screens):
    width, height = screens[0].size
    strip = Image.new("RGB", ((width + GAP) * len(screens) - GAP, height), "white")
    for place, screen in enumerate(screens):
        strip.paste(screen, ((width + GAP) * place, 0))
    strip.quantize(128, Image.Quantize.FASTOCTREE).save(DOCS / name, optimize=True)


def as_a_visitor(visitor):
    yield seen_by(visitor)
    visitor.press("Play the computer")
    yield seen_by(visitor)
    visitor.command("challenge", game="Impedio", opponent="bo", colour="White")
    visitor.be("bo")
    visitor.press("Accept")
    visitor.be("ann")
    visitor.pick("b6")
    yield seen_by(visitor)


def as_a_player(visitor):
    visitor.command("help")
    visitor.press("Learn Differo")
    yield seen_by(visitor)
    for game in ("Impedio", "Differo"):
        visitor.go("#games")
        visitor.be("ann")
        visitor.command("challenge", game=game, opponent="bo", colour="White")
        visitor.be("bo")
        card = seen_by(visitor)
        visitor.press("Accept")
    yield card
    visitor.be("ann")
    yield seen_by(visitor)

    visitor.pick("b2 ↖")
    yield seen_by(visitor)
    visitor.press("Confirm and next (1)")
    visitor.back()
    visitor.command("ladder")
    visitor.press("Differo")
    visitor.press("Join")
    yield seen_by(visitor)
    visitor.command("crowd")
    visitor.press("Differo")
    for name, move in (("ann", "b2 ↖"), ("bo", "f3 ←")):
        visitor.be(name)
        visitor.command("crowd")
        visitor.press("Propose a move")
        visitor.pick(move)
    visitor.be("cy")
    yield seen_by(visitor)


def as_a_moderator(visitor):
    visitor.be("cy")
    visitor.command("admin selftest")
    visitor.go("#games")
    yield seen_by(visitor)
    visitor.command("admin home", channel="boards")
    visitor.command("ladder", game="Differo")
    visitor.press("Join")
    visitor.be("ann")
    yield seen_by(visitor)
    visitor.be("cy")
    visitor.command("crowd", game="Differo")
    visitor.back()
    visitor.command("admin tournaments")
    visitor.command("admin puzzles", channel="boards", game="Differo")
    visitor.be("ann")
    visitor.go("Daily puzzle")
    yield seen_by(visitor)


if __name__ == "__main__":
    command = [Path(sys.argv[1]).absolute(), "demo", "--no-browser"]
    with tempfile.TemporaryDirectory() as folder:
        with demo(command, folder) as visitor:
            save("demo.png", list(as_a_visitor(visitor)))
        with demo(command, folder) as visitor:
            screens = list(as_a_player(visitor))
        save("start-1.png", screens[:3])
        save("start-2.png", screens[3:])
        with demo(command, folder) as visitor:
            save("moderators.png", list(as_a_moderator(visitor)))
