import random
from collections import deque

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from provoco.base.rules.players import Settings
from provoco.base.store.settings import read_settings
from provoco.chat.screens.controls import Button, Select
from provoco.chat.screens.limits import IN_A_PANEL
from provoco.match.panels.move_entry import MoveEntry
from provoco.match.rules.lines import Line
from provoco.match.screens.entry_ids import EntryId, Mode
from provoco_engine.moves import whole_moves
from tests.games import OPENINGS, label, moves_of, random_game, shortest_game


@pytest.mark.parametrize("name", ["differo", "impedio", "unmergo"])
async def test_each_game_is_played_to_its_end_by_clicks_alone(club, name):
    trace = shortest_game(name)
    game = await club.start(name, **trace["options"])
    for number, move in enumerate(moves_of(trace)):
        if move != "pass":
            who = game.players[number % 2]
            panel = await club.tap(who, await club.press(who, game.last, "Move"), move)
            assert "Played" in await club.confirm(who, panel)
    assert {"white": "ann wins", "black": "bo wins", "draw": "Draw"}[trace["result"]] in game.last


def offered(line):
    tool = Button("tool", "Tool")
    rows = MoveEntry(line, False, EntryId(Mode.TRYING, "1", 0)).rows([tool] * 3, [[tool] * 2])
    assert IN_A_PANEL.holds(rows)
    controls = [control for row in rows for control in row]
    selects = [each.options for each in controls if isinstance(each, Select)]
    assert all(len(options) <= 25 for options in selects)
    on_buttons = [
        each.id.split(":")[2]
        for each in controls
        if isinstance(each, Button) and "step:" in each.id
    ]
    return on_buttons + [option.value for options in selects for option in options]


@pytest.mark.parametrize("opening", OPENINGS, ids=label)
@settings(max_examples=2)
@given(seed=st.integers(0, 2**32))
def test_the_choices_reach_every_legal_move_and_back_undoes_each(opening, seed):
    _, position = random.Random(seed).choice(random_game(opening, seed, limit=40)[:-3])
    reached, waiting = set(), deque([(Line(position), 0)])
    while waiting:
        line, choices = waiting.popleft()
        if line.steps and not line.position.mid_move:
            reached.add(line.moves[0])
            assert choices + 1 <= 5
            continue
        for choice in offered(line):
            after = Line.read(position, line.choose(choice).text)
            assert after.back() == line
            waiting.append((after, choices + 1))
    assert reached == {move.text for move in whole_moves(position)}


@pytest.mark.parametrize("opening", OPENINGS, ids=label)
async def test_the_real_panel_offers_every_legal_step_within_discords_limits(club, opening):
    """`Club.answer` checks the limits of each message."""
    game = await club.start(opening.variant.name, **opening.variant.options)
    for who in game.players:
        await club.pick(who, await club.say(who, "settings"), "Text board: on, for screen readers")
    played = random_game(opening, seed=3)
    for number in (0, len(played) // 4 * 2):
        position = played[number - 1][1] if number else opening
        club.sql("UPDATE matches SET position = ?", position.text)
        club.sql("UPDATE moves SET position = ?", position.text)
        panel = await club.say(club.ann, "move", game.channel)
        for step in played[number][0].split(","):
            legal = position.legal_steps()
            if step in ("skip", "pass"):
                break
            if position.mid_move and len(legal) == 1:
                break
            pieces = {choice for choice in panel.choices if choice.endswith("-")}
            whole = {each for each in legal if f"{each.source}-" not in pieces}
            assert panel.choices.keys() - pieces == whole
            source = step.partition("-")[0]
            if f"{source}-" in pieces:
                panel = await club.pick(club.ann, panel, source)
                assert set(panel.points) == {each.target for each in legal if each.source == source}
            panel = await club.pick(club.ann, panel, panel.choices[step])
            position = position.play(step)


async def test_the_panel_survives_a_restart_and_follows_the_game(club):
    game = await club.start()
    stale = await club.tap(club.ann, await club.press(club.ann, game.last, "Move"), "b2-b5")
    panel = await club.say(club.ann, "move", game.channel)
    await club.restart()
    await club.press(club.ann, await club.pick(club.ann, panel, "c2 ↖"), "Confirm")
    game.moves_played += 1
    await game.play("f6-f5")
    answer = await club.press(club.ann, stale, "Confirm")
    assert "moved on" in answer and "Black moved f6 to f5" in answer and answer.choices
    assert club.sql("SELECT max(number) FROM moves") == [(2,)]


async def test_a_refused_move_comes_with_a_picture(club):
    game = await club.start()
    answer = await club.say(club.ann, "move", game.channel, move="b2-b6")
    assert "Not a legal move" in answer.files[0].description and answer.buttons == ["Move"]


async def test_resign_draw_and_rules_are_behind_more(club):
    game = await club.start()
    assert {"Resign", "Draw", "How to play"} <= set(
        (await club.press(club.ann, game.last, "More")).buttons
    )
    assert "Resign" not in (await club.press(club.cy, game.last, "More")).buttons


async def test_settings_change_private_views_only(club):
    async def picture(seen):
        return await seen.files[0].read()

    game = await club.start()
    public = await picture(game.last)
    pictures = {await picture(await club.say(club.bo, "board", game.channel))}
    for choice in ("Board: my side at the bottom", "Theme: dark", "Theme: high contrast"):
        assert "Saved" in await club.pick(club.bo, await club.say(club.bo, "settings"), choice)
        pictures.add(await picture(await club.say(club.bo, "board", game.channel)))
    assert len(pictures) == 4 and await picture(game.last) == public

    for choice in ("Typed moves: confirm first", "Text board: on, for screen readers"):
        await club.pick(club.ann, await club.say(club.ann, "settings"), choice)
    panel = await club.say(club.ann, "move", game.channel, move="c2-c3")
    assert "not played yet" in panel and "White: b2, d2, e2, b3, c3" in panel
    assert "Played" in await club.press(club.ann, panel, "Confirm")


async def test_every_setting(club):
    await club.start()
    for name, values in {
        "theme": ["high-contrast", "dark", "light"],
        "bottom": ["black", "mine", "white"],
        "pings": ["dm", "off", "thread"],
        "confirm_typed": [True, False],
        "text_board": [True, False],
        "auto_vacation": [True, False],
        "takes_challenges": [False, True],
    }.items():
        for value in values:
            await club.use_id(club.ann, f"setting:{name}", str(value))
            [(stored,)] = club.sql("SELECT settings FROM players WHERE name = 'ann'")
            assert getattr(read_settings(Settings, stored), name) == value
