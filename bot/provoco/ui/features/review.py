"""The review of a finished game."""

import asyncio
from collections.abc import Sequence

from provoco.core.match import Match
from provoco.core.reviews import Note, TurningPoint, turning_points
from provoco.render.graph import Graph
from provoco.render.scene import Scene
from provoco.store import moves, reviews
from provoco.ui.interactions import access
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.router import handles
from provoco.ui.messages import controls, wording
from provoco.ui.messages.markdown import bullet, heading, lines
from provoco.ui.messages.screen import Attachment, Screen, Tone
from provoco.ui.panels import game_panel
from provoco_engine import Side
from provoco_engine.moves import marks_of, short
from provoco_engine.text import Text

PROGRESS_EVERY = 2  # seconds


@handles(controls.REVIEW)
async def review(request: Request, match_id: int, number: int) -> None:
    match, db = await access.find_started(request, match_id), request.host.db
    notes = await reviews.find(db, match.id) or await _wait_for_review(request, match)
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
        graph = _graph(notes, points, request.player.settings.theme)
        await request.show(
            Screen(text, [graph], [[*buttons, controls.LOOK.button(match.id)]], Tone.LOOK)
        )
        return
    [before] = await moves.between(db, match.id, number - 1, number - 1)
    better = point.before.best
    position = match.position.with_text(before.position).play(better)
    scene = Scene(
        position, marks_of(better), Text("Better: {move}", move=short(better)), point.side
    )
    look = controls.VIEW.button(match.id, number - 1, "L")
    screen = Screen(lines(title, _finding(point, played)), rows=[[*buttons, look]], tone=Tone.LOOK)
    await request.show(game_panel.private(request.player, screen, scene, match))


async def _wait_for_review(request: Request, match: Match) -> list[Note]:
    task = request.services.computer.review(match, request.player)
    while not task.done():
        done = request.services.computer.progress(match)
        bar = "▰" * int(10 * done) + "▱" * (10 - int(10 * done))
        text = lines(
            heading(Text("Reviewing {game}", game=wording.title(match))),
            Text("{bar} {done:.0%}. You can come back later.", bar=bar, done=done),
        )
        await request.show(Screen(text, rows=[[controls.LOOK.button(match.id)]], tone=Tone.LOOK))
        await asyncio.wait([task], timeout=PROGRESS_EVERY)
    await task
    return await reviews.find(request.host.db, match.id)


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


def _graph(notes: Sequence[Note], points: Sequence[TurningPoint], theme: str) -> Attachment:
    first, last = notes[0].number, notes[-1].number
    chances = [note.chances(Side.WHITE) for note in notes]
    graph = Graph(
        Text("Who stood better"),
        chances,
        {
            1: Side.WHITE.noun,
            0.5: Text("Level", context="neither side is ahead"),
            0: Side.BLACK.noun,
        },
        (
            Text("Move {first}", first=first) if first else Text("Start", context="on a graph"),
            Text("Move {last}", last=last),
        ),
        [point.after.number - first for point in points],
        theme,
    )
    ahead, total = sum(each > 0.5 for each in chances), len(notes)
    return Attachment.of_graph(
        graph, Text("White stood better in {ahead} of {total} positions.", ahead=ahead, total=total)
    )
