"""What the fork server does once, so that no process forked from it has to."""

import gc

from discord.app_commands import commands, transformers

import provoco.cli.check
import provoco.cli.run  # noqa: F401
from provoco.render.picture import png
from provoco.render.scene import Scene
from provoco.store import puzzle_book
from provoco.ui import features
from provoco.ui.messages.languages import LANGUAGES, catalog_for
from provoco_engine import start
from provoco_engine.games import GAMES

features.load()
puzzle_book.games()
for language in LANGUAGES:
    catalog_for(language)
for game in GAMES:
    png(Scene(start(game)))
commands.Locale = transformers.Locale = []  # Only a fresh interpreter translates its commands.
gc.freeze()
