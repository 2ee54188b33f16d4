"""What the fork server does once, so that no process forked from it has to."""

import gc

import provoco.cli.check
import provoco.cli.run  # noqa: F401
from provoco.render.picture import png
from provoco.render.scene import Scene
from provoco.ui import features
from provoco_engine import start
from provoco_engine.games import GAMES

features.load()
for game in GAMES:
    png(Scene(start(game)))
gc.freeze()
