"""The choices on a public board: whose tap does what, and that they always fit."""

import random

import pytest

from provoco.chat.screens import layout
from provoco.chat.screens.controls import Button, Select, SelectOption
from provoco.chat.screens.languages import catalog_for
from provoco.chat.screens.limits import ON_A_POST
from provoco.chat.screens.screen import Screen
from provoco.match.rules.lines import Line
from provoco.match.screens.choices import Choices, arrowheads
from provoco.render.layout import layout_of
from provoco_engine.text import Pattern
from tests.games import OPENINGS, arranged, label, random_game

OPENING = "c2-c3", "f6-f5"


def moves_played(club):
    return [text for (text,) in club.sql("SELECT text FROM moves WHERE number")]


async def test_nothing_is_played_until_confirm_and_a_change_of_mind_is_one_tap(club):
    game = await club.start()
    preview = await club.press(club.ann, game.last, "b2 ↖")
    assert "You moved b2 to b5" in preview and preview.choices == game.last.choices
    await club.restart()
    preview = await club.press(club.ann, preview, "c2 ↖")
    assert moves_played(club) == []
    await club.press(club.ann, preview, "Confirm")
    assert moves_played(club) == ["c2-c3"]


async def test_with_confirm_off_one_tap_plays_and_a_second_counts_once(club):
    await club.choose_setting(club.ann, "Tapped moves: play at once")
    game = await club.start()
    board = game.last
    [button] = [each["custom_id"] for each in board.controls if each["label"] == "b2 ↖"]
    assert "Played" in await club.press(club.ann, board, "b2 ↖")
    assert "counts once" in club.answer(await club.use_id(club.ann, button, on=board))
    assert moves_played(club) == ["b2-b5"]


async def test_a_button_plays_only_on_its_own_board_even_if_that_position_is_back(club):
    await club.choose_setting(club.ann, "Tapped moves: play at once")
    game = await club.start()
    board = game.last
    [button] = [each["custom_id"] for each in board.controls if each["label"] == "b2 ↖"]
    await game.play("c2-c3")
    await club.say(club.ann, "takeback", game.channel)
    await club.press(club.bo, game.last, "Accept takeback")
    assert "moved on" in club.answer(await club.use_id(club.ann, button, on=board))
    assert moves_played(club) == []


async def test_the_opponents_tap_starts_a_plan_and_shows_nobody_anything(club):
    await club.choose_setting(club.bo, "Tapped moves: play at once")
    game = await club.start()
    before = [post.text for post in game.posts]
    panel = await club.press(club.bo, game.last, "c2 ↖")
    assert "Planning replies" in panel and moves_played(club) == []
    await club.press(club.bo, await club.tap(club.bo, panel, "f6-f5"), "Save plan")
    assert [post.text for post in game.posts] == before
    await game.play("c2-c3")
    assert moves_played(club) == list(OPENING)


async def test_labels_turn_with_a_flipped_board(club):
    await club.choose_setting(club.ann, "Board: flipped, Black at the bottom")
    game = await club.start()
    assert game.last.choices["b2-b5"] == "b2 ↖"
    assert (await club.press(club.ann, game.last, "b2 ↖")).choices["b2-b5"] == "b2 ↘"


async def test_offers_keep_their_buttons_and_the_moves_go_in_a_menu(club):
    game = await club.start()
    await game.play(*OPENING)
    moves = game.last.choices
    await club.draw(club.bo, game.channel)
    await club.say(club.bo, "takeback", game.channel)
    await club.let_pass(seconds=60)
    [board] = game.saying("your move as White")[-1:]
    assert {"Move", "Accept draw", "Accept takeback"} <= set(board.buttons)
    assert board.choices == moves and board.selects
    assert "not played yet" in await club.tap(club.ann, board, "b2-b5")


async def test_a_board_too_large_for_menus_has_only_move(club):
    game = await club.start("unmergo", size=7)
    assert game.last.buttons == ["Move", "Look", "More"] and not game.last.selects
    assert len((await club.press(club.ann, game.last, "Move")).choices) == 127


async def test_a_challenges_card_shows_the_board_until_it_is_answered(club):
    card = await club.challenge("impedio")
    assert "Impedio. White to move" in card.files[0].description
    await club.press(club.bo, card, "Accept")
    assert not club.saying("is under way")[0].files


def test_a_piece_with_one_way_is_not_asked_where_it_goes():
    position = arranged("impedio", "a1:2 e5:5 g5:5", "b1 b2 i9:5")
    line = Line(position)
    assert not line.offers_whole_steps
    assert line.choices() == {"a1-a2": "a1", "e5-": "e5", "g5-": "g5"}
    assert line.choose("a1-a2").back() == line


def controls_of(line, flipped=False, offers=0):
    tools = [Button(name, name) for name in ("Move", "Look", "More")]
    below = [[Button(f"yes{each}", "Yes"), Button(f"no{each}", "No")] for each in range(offers)]
    rows = Choices(line, str, flipped, ON_A_POST).rows(tools, below)
    assert ON_A_POST.holds(rows) and rows[-1 - offers :] == [tools, *below]
    return [control for row in rows[: -1 - offers] for control in row]


@pytest.mark.parametrize("opening", OPENINGS, ids=label)
def test_a_board_offers_all_its_choices_or_none_in_the_room_that_is_left(opening):
    for _, position in random_game(opening, seed=1, limit=200):
        line = Line(position)
        for offers in range(3) if any(line.choices().values()) else ():
            offered = [
                value
                for each in controls_of(line, offers=offers)
                for value in (
                    [option.value for option in each.options]
                    if isinstance(each, Select)
                    else [each.id]
                )
            ]
            assert sorted(offered) == sorted(line.choices()) or not offered
            assert offered or len(line.choices()) > 40


@pytest.mark.parametrize("flipped", [False, True])
def test_each_arrow_points_as_its_arrowhead_does_in_the_picture(flipped):
    arrows = {"←": (-1, 0), "→": (1, 0), "↖": (-1, -1), "↗": (1, -1), "↙": (-1, 1), "↘": (1, 1)}
    seen = set()
    for _, position in random_game(OPENINGS[0], random.Random(0).random(), limit=30)[:-1]:
        line, at = Line(position), layout_of(position.variant.board, flipped, True).at
        buttons = controls_of(line, flipped) if line.offers_whole_steps else []
        assert {each.id for each in buttons} == {"-".join(each.points) for each in arrowheads(line)}
        for button in buttons:
            (x, y), (to_x, to_y) = (at[point] for point in button.id.split("-"))
            source, arrow = button.label.split()
            assert button.id.startswith(source)
            assert arrows[arrow] == ((to_x > x) - (to_x < x), (to_y > y) - (to_y < y))
            seen.add(arrow)
    assert seen == set(arrows)


async def test_a_message_past_every_limit_is_cut_to_them_and_keeps_its_last_row(caplog):
    long = Pattern("{start}{end}", start="a" * 5000, end="z")
    menu = Select("menu", long, [SelectOption(long, str(each)) for each in range(30)])
    rows = [[Button(str(each), long) for each in range(60)], [menu], [Button("on", "On")]]
    screen, english = Screen(long, rows=rows, headline=long, news=long), catalog_for("en")

    post = layout.post(screen, english)
    assert len(post["content"]) == 2000 and len(post["embeds"][0].description) == 4096
    *buttons, select, way_on = post["view"].children
    assert len(buttons) == 15 and len(select.options) == 25 and way_on.label == "On"
    assert len(buttons[0].label) == 80 and post["content"].endswith("z")

    panel = layout.panel(screen, english, [])
    assert panel.content_length() == 4000 and panel.total_children_count <= 39
    assert "had no room" in caplog.text
