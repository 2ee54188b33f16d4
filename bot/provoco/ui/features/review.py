"""The review of a finished game."""

import asyncio
import contextlib
from collections.abc import Sequence

from provoco.core.match import Match
from provoco.core.reviews import Note, TurningPoint, turning_points
from provoco.core.times import MINUTE
from provoco.host.workers import Busy
from provoco.render.graph import Graph
from provoco.render.scene import Scene
from provoco.store import moves, reviews
from provoco.ui.delivery.failures import DISCORD_ERRORS
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request, catalog_of
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, layout, wording
from provoco.ui.messages.markdown import bullet, heading, lines
from provoco.ui.messages.scenes import titled
from provoco.ui.messages.screen import Attachment, Screen, Tone
from provoco.ui.panels import game_panel
from provoco_engine import Side
from provoco_engine.moves import marks_of, short
from provoco_engine.text import Text

PROGRESS_EVERY = 2  # seconds
EDITABLE_FOR = 14 * MINUTE  # An interaction's token dies after 15, and Discord counts each 401.


@handles(controls.REVIEW)
async def review(request: Request, match_id: int, number: int) -> None:
    match = await access.find_started(request, match_id)
    if notes := await reviews.find(request.host.db, match.id):
        await request.show(await _page(request, match, notes, number))
        return
    if_busy = Text("I'm still working on your last review. I'll show it or DM you when it's ready.")
    with request.services.reviews.spend(request.interaction.user.id, if_busy):
        await _work_out(request, match, number)


async def _page(request: Request, match: Match, notes: list[Note], number: int) -> Screen:
    """The turning point at this move, or else the graph."""
    db = request.host.db
    played = await moves.texts(db, match)
    points = turning_points(notes, played, match.opening.turn)
    stops = {0: Text("Graph")} | {
        each.after.number: Text("Move {number}", number=each.after.number) for each in points
    }
    buttons = [
        controls.REVIEW.labelled(label, disabled=stop == number).button(match.id, stop)
        for stop, label in stops.items()
    ]
    title = lines(
        heading(Text("Review of {game}", game=wording.full_title(match))), wording.pairing(match)
    )
    point = next((each for each in points if each.after.number == number), None)
    if point is None:
        findings = [bullet(_finding(each, played)) for each in points]
        text = lines(title, *findings or [Text("I found no big mistake. Well played.")])
        graph = _graph(match, notes, points, request.player.settings.theme)
        return Screen(text, [graph], [[*buttons, controls.LOOK.button(match.id)]], Tone.LOOK)
    [before] = await moves.between(db, match.id, number - 1, number - 1)
    better = point.before.best
    position = match.position.with_text(before.position).play(better)
    scene = Scene(
        position, marks_of(better), Text("Better: {move}", move=short(better)), point.side
    )
    scene = titled(scene, match, number, better)
    look = controls.VIEW.button(match.id, number - 1, "L")
    screen = Screen(lines(title, _finding(point, played)), rows=[[*buttons, look]], tone=Tone.LOOK)
    return game_panel.private(request.player, screen, scene, match)


async def _work_out(request: Request, match: Match, number: int) -> None:
    """Review a game, and bring the outcome to whoever asked."""
    task = request.services.computer.review(match, request.player)
    watching = await _show_progress(request, match, task)
    game = wording.link(match)
    try:
        await asyncio.shield(task)  # Others may be waiting for it too.
    except Busy as busy:
        screen = Screen(busy.text)
        news = Text("I was too busy to review {game}. Press Review to try again.", game=game)
    else:
        screen = await _page(request, match, await reviews.find(request.host.db, match.id), number)
        news = Text("Your review of {game} is ready. Press Review to see it.", game=game)
    if not (watching and await _update(request, screen)):
        await _send_dm(request, match, news)


async def _show_progress(request: Request, match: Match, task: asyncio.Task[None]) -> bool:
    """Fill a bar, a tenth at a time. Give up, and say so, at the first edit that doesn't arrive."""
    finished, shown = asyncio.Event(), None
    task.add_done_callback(lambda _: finished.set())
    while not task.done():
        tenths = int(10 * request.services.computer.progress(match))
        if tenths != shown:
            text = lines(
                heading(Text("Reviewing {game}", game=wording.title(match))),
                Text(
                    "{bar} {done:.0%}. You can come back later.",
                    bar="▰" * tenths + "▱" * (10 - tenths),
                    done=tenths / 10,
                ),
            )
            screen = Screen(text, rows=[[controls.LOOK.button(match.id)]], tone=Tone.LOOK)
            if not await _update(request, screen):
                return False
            shown = tenths
        await request.host.wait(finished, PROGRESS_EVERY)
    return True


async def _update(request: Request, screen: Screen) -> bool:
    """Show this if the asker's panel is still ours to edit, and say whether it arrived."""
    too_old = request.host.now().wall - request.now.wall > EDITABLE_FOR
    return not too_old and await request.show(screen)


async def _send_dm(request: Request, match: Match, news: Text) -> None:
    # A spectator can open a game only from its server, so they get just the link.
    rows = [[controls.REVIEW.button(match.id, 0)]] if match.side_of(request.player) else []
    message = layout.post(Screen(rows=rows, headline=news), catalog_of(request.interaction))
    with contextlib.suppress(*DISCORD_ERRORS):  # The review is kept for their next press.
        await request.interaction.user.send(**message)


def _finding(point: TurningPoint, played: Sequence[str]) -> Text:
    side, number = point.side, point.after.number
    move, better = short(played[number - 1]), short(point.before.best)
    if point.before.is_forced_win(side):
        return Text(
            "Move {number}: {side} played {move}, but **{better}** was a forced win.",
            number=number,
            side=side.noun,
            move=move,
            better=better,
        )
    if point.after.is_forced_win(side.other):
        return Text(
            "Move {number}: {side} played {move}, which gave {opponent} a forced win. "
            "I'd try **{better}**.",
            number=number,
            side=side.noun,
            move=move,
            opponent=side.other.noun,
            better=better,
        )
    before, after = (
        min(max(note.chances(side), 0.01), 0.99) for note in (point.before, point.after)
    )
    return Text(
        "Move {number}: {side} played {move}, and their chances fell from about "
        "{before:.0%} to {after:.0%}. I'd try **{better}**.",
        number=number,
        side=side.noun,
        move=move,
        before=before,
        after=after,
        better=better,
    )


def _graph(
    match: Match, notes: Sequence[Note], points: Sequence[TurningPoint], theme: str
) -> Attachment:
    chances = [note.chances(Side.WHITE) for note in notes]
    graph = Graph(
        f"{match.position.variant.title} #{match.id}",
        chances,
        {1: Side.WHITE, 0.5: "50%", 0: Side.BLACK},
        notes[0].number,
        [point.after.number for point in points],
        theme,
    )
    ahead, total = sum(each > 0.5 for each in chances), len(notes)
    return Attachment.of_graph(
        graph, Text("White stood better in {ahead} of {total} positions.", ahead=ahead, total=total)
    )
