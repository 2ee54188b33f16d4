import io
from dataclasses import replace

import pytest
from PIL import Image, ImageColor, ImageSequence

import provoco_engine as engine
from provoco.render import stencils
from provoco.render.canvas import Canvas
from provoco.render.graph import Graph, graph_png
from provoco.render.layout import layout_of, midpoint
from provoco.render.picture import draw, png
from provoco.render.replay import frames_shown, gif
from provoco.render.scene import Scene
from provoco.render.themes import THEMES, palette
from provoco_engine.moves import latest_real_move, marks_of
from provoco_engine.text import Text
from provoco_engine.values import Mark, Shape
from tests.games import OPENINGS, arranged, label, random_game


def opened(picture):
    return Image.open(io.BytesIO(picture)).convert("RGB")


def amount(image, colour, theme="light"):
    """How many pixels have one of the theme's colours."""
    counts = {rgb: count for count, rgb in image.getcolors()}
    return counts.get(ImageColor.getrgb(THEMES[theme][colour]), 0)


def near(scene, one, other=None, reach=20):
    """The part of a picture round a point, or halfway between two."""
    variant = scene.position.variant
    layout = layout_of(variant.board, scene.flipped, variant.name != "unmergo")
    at = midpoint(layout.at[one], layout.at[other or one])
    x, y = Canvas.blank(layout.size, layout.shrink).pixel(at)
    return opened(png(scene)).crop((x - reach, y - reach, x + reach, y + reach))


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


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("flipped", [False, True])
def test_white_is_light_and_black_is_dark(theme, flipped):
    scene = Scene(arranged("unmergo", white="b2", black="g7"), theme=theme, flipped=flipped)
    for point, shades in (("b2", range(220, 256)), ("g7", range(50))):
        _, commonest = max(near(scene, point, reach=15).convert("L").getcolors())
        assert commonest in shades


def corners_with(colour, scene):
    """Found without the layout, which is what is under test. The header is left out."""
    picture = opened(png(scene))
    x, y = picture.width // 2, picture.height * 11 // 20
    boxes = {
        "top left": (x // 3, y // 3, x, y),
        "top right": (x, y // 3, 5 * x // 3, y),
        "bottom left": (0, y, x, picture.height),
        "bottom right": (x, y, picture.width, picture.height),
    }
    return [name for name, box in boxes.items() if amount(picture.crop(box), colour) > 500]


def test_a_flipped_board_is_turned_half_way_round():
    scene = Scene(arranged("unmergo", white="a2", black="d7"))
    flipped = replace(scene, flipped=True)
    assert corners_with("white", scene) == ["bottom left"]
    assert corners_with("white", flipped) == ["top right"]
    assert corners_with("black", flipped) == ["bottom right"]


@pytest.mark.parametrize("game", ["impedio", "unmergo"])
def test_only_neighbours_of_one_colour_are_joined(game):
    scene = Scene(arranged(game, white="d4 e4", black="f4 f5"))
    assert amount(near(scene, "d4", "e4", reach=2), "white") == 16
    assert amount(near(scene, "f4", "f5", reach=2), "black") == 16
    between = near(scene, "e4", "f4", reach=2)
    assert amount(between, "white") == amount(between, "black") == 0


def test_the_last_move_shows_where_it_left_and_where_it_landed():
    scene = Scene(arranged("differo", white="e4", black="e8"), marks_of("b4-e4"))
    assert amount(near(scene, "b4"), "move") and amount(near(scene, "e4"), "move")
    assert not amount(near(scene, "e8"), "move")
    placed = Scene(arranged("unmergo", white="e4"), marks_of("e4,skip"))
    assert amount(near(placed, "e4"), "move")


def test_the_last_real_move_is_found_behind_passes():
    assert latest_real_move(["a1,skip", "pass", "pass"], last=40) == (38, "a1,skip")
    assert latest_real_move(["pass"], last=7) == latest_real_move([""], last=0) == (0, "")


def test_where_most_points_are_open_only_the_closed_ones_are_marked():
    position = arranged("unmergo", white="d5 f5")
    scene = Scene(position, (Mark(Shape.OPTION, position.legal_steps()),))
    assert amount(near(scene, "e5"), "refused") and not amount(near(scene, "a1"), "refused")
    assert not amount(opened(png(scene)), "option")


def test_the_header_has_the_game_the_move_and_the_side_but_no_caption():
    scene = Scene(engine.start("differo"))
    assert png(replace(scene, caption=Text("Not played yet"))) == png(scene)
    changes = [
        {},
        {"match_number": 42},
        {"move_number": 14, "move": "f8-?"},
        {"caption_side": engine.Side.BLACK},
        {"stopped": True},
        {"stopped": True, "caption_side": engine.Side.WHITE},
    ]
    assert len({png(replace(scene, **change)) for change in changes}) == len(changes)


def test_every_line_has_its_count_and_the_picture_keeps_its_size():
    position = arranged("differo", white="e4 b4 d3", black="h7 e7 c6")
    counts = position.variant.wording.counts(position.state)
    through_e4 = [mark.number for mark in counts if "e4" in mark.points]
    assert len(counts) == 27 and sorted(through_e4) == [0, 1, 2]
    plain, counted = (opened(png(Scene(position, marks))) for marks in ((), tuple(counts)))
    assert plain.size == counted.size and amount(counted, "option") > amount(plain, "option")


def test_an_ending_shows_the_winning_chain_and_its_sides():
    position = arranged("impedio", white="e1 e2 e3 e4 e5 e6 e7 e8 e9", black="b4:2", turn="black")
    scene = Scene(position)
    for point in ("e5", "b1", "h9"):
        assert amount(near(scene, point, reach=36), "band")
    assert not amount(near(scene, "b4", reach=36), "band")


def test_an_ending_gives_the_size_of_each_group():
    _, position = random_game(engine.start("unmergo"), seed=1)[-1]
    marks = Scene(position).all_marks
    for score in (mark for mark in marks if mark.shape is Shape.SCORE):
        numbers = [each for each in marks if (each.shape, each.side) == (Shape.NUMBER, score.side)]
        pieces = sum(piece.side is score.side for piece in position.pieces.values())
        assert (len(numbers), sum(each.number for each in numbers)) == (score.number, pieces)
    lone = Scene(arranged("unmergo", white="e5"))
    assert png(replace(lone, marks=(Mark(Shape.NUMBER, ("e5",), number=1),))) != png(lone)


@pytest.mark.parametrize("theme", THEMES)
def test_a_graphs_line_follows_its_values(theme):
    graph = Graph("Differo", [0, 1], {0: engine.Side.BLACK, 1: engine.Side.WHITE}, theme=theme)
    rising = opened(graph_png(graph))
    left, right, middle = rising.width // 3, rising.width * 3 // 4, rising.height // 2
    assert amount(rising.crop((0, middle, left, rising.height)), "option", theme)
    assert amount(rising.crop((right, 0, rising.width, middle)), "option", theme)
    assert not amount(rising.crop((0, 0, left, middle)), "option", theme)


@pytest.mark.parametrize("theme", THEMES)
def test_a_palette_leaves_room_for_a_replays_transparency(theme):
    assert len(palette(theme)) == 3 * 256 and palette(theme)[-3:] == bytes(3)


@pytest.mark.parametrize("opening", OPENINGS, ids=label)
def test_a_full_board_is_a_small_file(opening):
    move, position = random_game(opening, seed=1)[-1]
    assert len(png(Scene.in_replay(position, 100, move))) < 60_000


def test_a_png_file_holds_exactly_what_was_drawn():
    scene = Scene(engine.start("impedio"), theme="dark")
    with Image.open(io.BytesIO(png(scene))) as read:
        read.verify()
    with Image.open(io.BytesIO(png(scene))) as read:
        assert read.convert("RGB").tobytes() == draw(scene).convert("RGB").tobytes()


@pytest.fixture
def written(monkeypatch):
    """The texts that the pictures are asked to show."""
    texts, text = [], stencils.text
    monkeypatch.setattr(stencils, "text", lambda *each: texts.append(each[0]) or text(*each))
    return texts


def test_each_point_is_named_and_a_pile_shows_its_own_height(written):
    position = arranged("impedio", white="e5:17", black="b4")
    png(Scene(position))
    assert set(position.variant.board.index) <= set(written)
    assert written[written.index("e5") - 1] == "17"
    assert [each for each in written if each.isdigit()] == ["17"]


def test_the_ring_is_round_the_piece_that_arrived_and_the_arrow_points_at_it():
    scene = Scene(arranged("differo", white="e4", black="e8"), marks_of("b4-e4"))
    at_the_start, at_the_end = (
        near(scene, *pair, reach=12) for pair in (("b4", "c4"), ("d4", "e4"))
    )
    assert amount(at_the_end, "move") > 1.3 * amount(at_the_start, "move")


@pytest.mark.parametrize(("number", "usable"), [(1, True), (0, False), (-1, False)])
def test_only_a_line_that_can_be_used_has_a_loud_tag(number, usable):
    mark = Mark(Shape.COUNT, ("d5", "e5"), number=number)
    assert bool(amount(opened(png(Scene(arranged("differo"), (mark,)))), "option")) is usable


def test_whites_score_is_on_the_left_and_blacks_on_the_right():
    picture = opened(png(Scene(arranged("unmergo", white="e5", black="c3"))))
    left, right = (picture.crop((x, 60, x + 90, 130)) for x in (0, picture.width - 90))
    assert amount(left, "white") > amount(left, "black")
    assert amount(right, "black") > amount(right, "white")
