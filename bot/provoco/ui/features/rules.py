"""/rules and /help."""

from contextlib import suppress
from typing import Annotated

import provoco_assets
from provoco.core.exercises import Aim, Exercise
from provoco.core.lines import Line
from provoco.render.scene import Scene
from provoco.ui.interactions import options
from provoco.ui.interactions.commands import Option, command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls
from provoco.ui.messages.actions import Control
from provoco.ui.messages.markdown import bold, heading, lines, sentences, small
from provoco.ui.messages.paging import in_rows, turners
from provoco.ui.messages.scenes import last_move_marks
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.panels import game_panel, pickers
from provoco.ui.panels.choosing import is_flipped
from provoco.ui.panels.lessons import designer, lesson
from provoco.ui.panels.pickers import Picker
from provoco_engine.errors import Refusal
from provoco_engine.games import GAMES
from provoco_engine.moves import in_words, short
from provoco_engine.text import Pattern, Text, Words
from provoco_engine.values import PASS
from provoco_engine.words import all_of

GIVE_UP = "Show me"  # a tag in released ids, and not a label
HELP = lines(
    heading("Provoco"),
    Text(
        "Play {games} at your own pace. They are by {designers}.",
        games=all_of(options.GAME_CHOICES.values()),
        designers=all_of(dict.fromkeys(map(designer, GAMES))),
    ),
    Text("1. **Learn** a game in a minute, with a button below or **/rules**."),
    Text("2. **Try** it alone, with **/puzzle** or **/practice**."),
    Text("3. **Play** a friend, with **/challenge**. I'll ping you when it's your move."),
    # A blank line ends the list, whose last item would take in the lines below.
    Pattern(
        "\n{line}",
        line=small(Text("Your games: /games, /move, /takeback, /draw, /resign and /vacation.")),
    ),
    small(Text("Looking back: /history, /board, /export and /import.")),
    small(Text("This server: /watch, /leaderboard, /profile and /tournament.")),
    small(Text("You: /settings, /block and /forget-me.")),
)


@command("help", Text("What Provoco does, and how to start"))
async def help_command(request: Request) -> None:
    buttons = [
        controls.RULES.labelled(Text("Learn {game}", game=game.capitalize())).button(game, 0)
        for game in GAMES
    ]
    await request.show(Screen(HELP, rows=[*in_rows(buttons), [controls.PUZZLE.button("")]]))


@command("rules", Text("Learn a game in a minute"))
async def rules(
    request: Request,
    game: Annotated[str, Option(Text("Which game to learn"), options.GAME_CHOICES)],
) -> None:
    await show_page(request, game, 0)


@handles(controls.RULES)
async def show_page(request: Request, game: str, page_id: int) -> None:
    await solve(request, game, page_id, "", "")


@handles(controls.SOLVE)
async def solve(request: Request, game: str, page_id: int, steps: str, tag: str) -> None:
    """Show a page, with these steps made if it is an exercise."""
    pages = lesson(game)
    number = next((n for n, each in enumerate(pages) if each.id == page_id), len(pages) - 1)
    page = pages[number]
    scene = page.scene
    status: Text | None = None
    buttons = turners(
        number,
        number + 1 < len(pages),
        lambda label, to: controls.RULES.labelled(label).button(game, pages[to].id),
    )
    rows = [buttons]
    if exercise := page.exercise:
        line = exercise.answer() if tag == GIVE_UP else _line(exercise, steps, request.values)
        status, scene, rows = _attempt(
            game, page.id, exercise, line, is_flipped(request.player, None), buttons
        )
        if tag == GIVE_UP:
            status = Text("One answer is **{move}**.", move=short(line.moves[0]))
    # Only the house rules follow the last exercise, and nobody need read those to play.
    is_done = rows == [buttons] and (page is pages[-1] or bool(exercise and page is pages[-2]))
    text = lines(
        heading(Pattern("{game}: {title}", game=game.capitalize(), title=page.title)),
        page.text,
        status,
        Text("Ready for a game? Pick a way to start.") if is_done else None,
        small(
            Text(
                "Page {page} of {pages}. {game} is by {designer}.",
                page=number + 1,
                pages=len(pages),
                game=game.capitalize(),
                designer=designer(game),
            )
        ),
    )
    if is_done:
        rows.insert(0, _ways_to_start(request, game))
    screen = Screen(text, rows=rows, tone=Tone.LOOK)
    await request.show(game_panel.private(request.player, screen, scene) if scene else screen)


def _ways_to_start(request: Request, game: str) -> list[Control]:
    puzzle = [controls.PUZZLE.button(game)] if provoco_assets.puzzles(game) else []
    challenge = [controls.OPEN_CHALLENGE.button(game)] if request.interaction.guild_id else []
    return [*puzzle, controls.PRACTICE.button(game), *challenge]


def _line(exercise: Exercise, steps: str, picked: list[str]) -> Line:
    """A button may outlive its exercise's position. Then the exercise starts again."""
    with suppress(Refusal):
        line = Line.read(exercise.position, steps)
        if line.choices() or not line.source:
            return line.choose(picked[0]) if picked else line
    return Line(exercise.position)


def _attempt(
    game: str, page: int, exercise: Exercise, line: Line, flipped: bool, turning: list[Control]
) -> tuple[Text, Scene, list[list[Control]]]:
    """How an exercise stands, its picture, and the controls that it still needs."""

    def button(label: Words, to: Line, tag: str) -> Control:
        return controls.SOLVE.labelled(label).button(game, page, to.text, tag)

    marks, give_up = (
        last_move_marks(line.moves),
        button(Text("Show me"), exercise.answer(), GIVE_UP),
    )
    if not line.steps or line.position.mid_move:
        picker = Picker(
            lambda label, choice: (
                controls.SOLVE.labelled(label)
                .styled(controls.BLUE)
                .button(game, page, line.choose(choice).text, choice)
            ),
            lambda label, options, number: controls.SOLVE.labelled(label).select(
                options, game, page, line.text, str(number)
            ),
            flipped,
        )
        tools = [
            button(pickers.name_of(each), line.choose(each), each)
            for each in pickers.pointless_choices(line)
        ]
        tools += [button(Text("Back"), line.back(), "back")] if line.text else []
        scene = Scene(line.position, marks + pickers.choice_marks(line))
        return bold(pickers.prompt(line)), scene, picker.choices(line, [[*tools, give_up], turning])

    move, scene = line.moves[0], Scene(line.position, marks)
    ending = None
    if exercise.aim is Aim.ENDING:
        ending = Text("It could then end like this: {why}.", why=exercise.result(move).why)
    if exercise.is_solved_by(move):
        praise = Text("✅ **That's it!** {deed}.", deed=in_words(line.base, move, Text("You")))
        return sentences(praise, ending), scene, [turning]
    if reply := exercise.refutation(move):
        scene = Scene(line.base.play(move).play(reply), last_move_marks([move, reply]))
    return (
        sentences(Text("**Not quite.** {why}", why=_why_not(exercise, reply)), ending),
        scene,
        [[button(Text("Try again"), Line(line.base), "again"), give_up], turning],
    )


def _why_not(exercise: Exercise, reply: str | None) -> Text:
    if reply is None:
        return Text("That doesn't win the game.")
    side, move = exercise.position.turn.other.noun, short(reply)
    if reply == PASS:
        return Text("{side} has no legal move, and passes.", side=side)
    if exercise.aim is Aim.DEFEND:
        return Text("{side} would win with {move}.", side=side, move=move)
    if exercise.aim is Aim.WIN:
        return Text("The game goes on, and {side} replies {move}.", side=side, move=move)
    return Text("{side} replies {move}.", side=side, move=move)
