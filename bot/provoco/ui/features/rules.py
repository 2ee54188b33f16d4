"""/rules and /help."""

from discord import app_commands

from provoco.core.exercises import Aim, Exercise
from provoco.core.lines import Line
from provoco.render.scene import Scene
from provoco.ui.interactions import options
from provoco.ui.interactions.commands import command
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.paging import in_rows, turners
from provoco.ui.messages.scenes import last_move_marks
from provoco.ui.messages.screen import Control, Screen, Tone
from provoco.ui.panels import game_panel, pickers
from provoco.ui.panels.lessons import designer, lesson
from provoco_engine.games import GAMES
from provoco_engine.moves import in_words, short

GIVE_UP = "Show me"
HELP = """\
### Provoco
Play Differo, Impedio and Unmergo, three games by Kashio Fujii, at your own pace.
1. Use **/challenge** to invite a friend, or **/practice** to play the computer.
2. When it's your turn I'll ping you. Press **Move**, or type **/move**.
3. New to these games? **/rules** teaches each in a minute.

**/games** lists yours, and **/watch** this server's.
**/board** looks through a game, and **/export** saves it.
**/takeback**, **/draw** and **/resign** are also behind **More**.
**/vacation** stops your clocks, and **/settings** changes boards and pings.
**/leaderboard**, **/profile** and **/tournament** are this server's club.
**/block** stops someone's challenges, and **/forget-me** erases your data."""


@command("help", "What Provoco does, and how to start")
async def help_command(request: Request) -> None:
    buttons = [
        controls.RULES.labelled(f"Learn {game.capitalize()}").button(game, 0) for game in GAMES
    ]
    await request.show(Screen(HELP, rows=in_rows(buttons)))


@command("rules", "Learn a game in a minute")
@app_commands.describe(game="Which game to learn")
@app_commands.choices(game=options.GAME_CHOICES)
async def rules(request: Request, game: str) -> None:
    await show_page(request, game, 0)


@handles(controls.RULES)
async def show_page(request: Request, game: str, number: int) -> None:
    await solve(request, game, number, "", "")


@handles(controls.SOLVE)
async def solve(request: Request, game: str, number: int, steps: str, tag: str) -> None:
    """Show a page, with these steps made if it is an exercise."""
    pages = lesson(game)
    number = min(number, len(pages) - 1)
    page = pages[number]
    status, scene = "", page.scene
    rows: list[list[Control]] = []
    if page.exercise:
        line = Line.read(page.exercise.position, steps)
        line = line.choose(request.values[0]) if request.values else line
        status, scene, rows = _attempt(game, number, page.exercise, line)
        if tag == GIVE_UP:
            status = f"One answer is **{short(line.moves[0])}**."
    text = wording.lines(
        f"### {game.capitalize()}: {page.title}",
        page.text,
        status,
        "Ready for a game? Use /practice or /challenge."
        if page is pages[-1] and not rows
        else None,
        f"-# Page {number + 1} of {len(pages)}. {game.capitalize()} is by {designer(game)}.",
    )
    buttons = turners(
        number,
        number + 1 < len(pages),
        lambda label, to: controls.RULES.labelled(label).button(game, to),
    )
    screen = Screen(text, rows=[*rows, buttons], tone=Tone.LOOK)
    await request.show(game_panel.private(request.player, screen, scene) if scene else screen)


def _attempt(
    game: str, page: int, exercise: Exercise, line: Line
) -> tuple[str, Scene, list[list[Control]]]:
    """How an exercise stands, its picture, and the controls that it still needs."""

    def button(label: str, to: Line) -> Control:
        return controls.SOLVE.labelled(label).button(game, page, to.text, label)

    marks, give_up = last_move_marks(line.moves), button(GIVE_UP, exercise.answer())
    if not line.steps or line.position.mid_move:
        rows = pickers.selects(
            line,
            lambda label, options, number: controls.SOLVE.labelled(label).select(
                options, game, page, line.text, str(number)
            ),
        )
        tools = [
            button(each.capitalize(), line.choose(each)) for each in pickers.pointless_choices(line)
        ]
        tools += [button("Back", line.back())] if line.text else []
        scene = Scene(line.position, marks + pickers.choice_marks(line))
        return f"**{pickers.prompt(line)}**", scene, [*rows, [*tools, give_up]]

    move, scene = line.moves[0], Scene(line.position, marks)
    if exercise.is_solved_by(move):
        return f"✅ **That's it!** You {in_words(line.base, move)}.", scene, []
    why = "That doesn't win the game."
    if exercise.aim is Aim.DEFEND and (reply := exercise.refutation(move)):
        why = f"{line.base.turn.other.label} would win with {short(reply)}."
    return f"**Not quite.** {why}", scene, [[button("Try again", Line(line.base)), give_up]]
