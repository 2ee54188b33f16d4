import io
from dataclasses import replace

import pytest
from PIL import Image, ImageSequence

import provoco_engine as engine
from provoco.render.picture import png
from provoco.render.replay import frames_shown, gif
from provoco.render.scene import Scene
from provoco.render.themes import THEMES
from provoco_engine.moves import marks_of
from provoco_engine.values import Mark, Shape
from tests.games import OPENINGS, arranged, label, random_game


def grey(scene):
    return Image.open(io.BytesIO(png(scene))).convert("L").tobytes()


@pytest.mark.parametrize("opening", OPENINGS, ids=label)
def test_every_position_has_its_own_picture_and_is_listed_in_the_alt_text(opening):
    game = random_game(opening, seed=1)
    scenes = [Scene(position, marks_of(move)) for move, position in game[:: len(game) // 4]]
    assert len({png(scene) for scene in scenes}) == len(scenes)
    for scene in scenes:
        listed = str(scene.in_words()).replace(",", " ").replace(".", " ").split()
        assert set(scene.position.pieces) <= set(listed)


def test_heights_show():
    pictures = {png(Scene(arranged("impedio", white=f"e5:{height}"))) for height in range(2, 26)}
    assert len(pictures) == 24


@pytest.mark.parametrize("theme", THEMES)
def test_every_mark_differs_from_the_others_without_colour(theme):
    scene = Scene(engine.start("unmergo"), theme=theme)
    shapes = [Shape.GROUP, Shape.OPTION, Shape.CHOSEN, Shape.REFUSED, Shape.STEP]
    pictures = [grey(replace(scene, marks=(Mark(shape, ("e5",)),))) for shape in shapes]
    assert len({grey(scene), *pictures}) == len(shapes) + 1


@pytest.mark.parametrize("theme", THEMES)
def test_each_frame_of_a_replay_is_the_picture_of_its_position(theme):
    game = random_game(engine.start("impedio"), seed=2, limit=17)
    scenes = [Scene(position, marks_of(move), theme=theme) for move, position in game]
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(gif(scenes))))
    assert [frame.convert("RGB").convert("L").tobytes() for frame in frames] == list(
        map(grey, scenes)
    )


def test_a_long_replay_keeps_its_first_and_last_positions():
    assert frames_shown(1) == [0] and frames_shown(101) == list(range(101))
    shown = frames_shown(2501)
    assert (len(set(shown)), shown[0], shown[-1]) == (300, 0, 2500)
