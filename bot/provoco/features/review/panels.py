"""A review's pages: the overview, each turning point, and the lines that follow from one."""

from collections.abc import Sequence
from dataclasses import dataclass

from provoco.base.rules.players import Player
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import BLUE, GREY, Control
from provoco.chat.screens.limits import in_rows
from provoco.chat.screens.markdown import bold, bullet, heading, lines
from provoco.chat.screens.screen import Attachment, Screen, Tone
from provoco.features.review import controls, screens
from provoco.features.review.rules.opinions import Opinion, TurningPoint, mistakes, turning_points
from provoco.features.review.rules.reasons import Reason, along, reason_for, teaching
from provoco.match.panels import access, game_panel
from provoco.match.panels.line_panel import numbered
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Match
from provoco.match.screens import controls as match_controls
from provoco.match.screens import wording
from provoco.match.screens.entry_ids import Mode
from provoco.match.screens.scenes import last_move_marks, titled
from provoco.match.store import moves
from provoco.render.graph import Graph
from provoco.render.scene import Scene
from provoco_engine import Position, Side
from provoco_engine.facts import commentary, facts_of
from provoco_engine.moves import latest_real_move, move_name
from provoco_engine.text import Pattern, Text

BETTER, PLAYED = "b", "p"
"""Which line, in a control's id."""


@dataclass(frozen=True, slots=True)
class Review:
    """As one person may see it now."""

    player: Player
    match: Match
    opinions: Sequence[Opinion]
    played: Sequence[str]
    points: dict[TurningPoint, Position]
    """Each with the position before it. The reader's own come first, or else the loser's."""
    is_partial: bool
    """Some of it is held back, for the sake of a game under way."""

    @staticmethod
    async def load(request: Request, match: Match, opinions: Sequence[Opinion]) -> "Review":
        rows = await moves.of_match(request.host.db, match)
        played = [row.text for row in rows[1:]]
        at = {
            opinion.number: match.position.with_text(rows[opinion.number].position)
            for opinion in opinions
        }
        winner = match.result and match.result.winner
        first = match.side_of(request.player) or (winner and winner.other)
        found = teaching(turning_points(opinions, played, match.opening.turn), at)
        points = [point for point in found if point.is_big or point.side is first]
        points.sort(key=lambda point: point.side is not first)
        shown = {point: _positions_shown(point, at[point.before.number]) for point in points}
        every = [*at.values(), *(each for positions in shown.values() for each in positions)]
        closed = await access.closed_to_help(request, every)
        allowed = {point: each[0] for point, each in shown.items() if closed.isdisjoint(each)}
        return Review(request.player, match, opinions, played, allowed, is_partial=bool(closed))

    def point_at(self, number: int) -> TurningPoint | None:
        return next((point for point in self.points if point.number == number), None)


def overview(review: Review) -> Screen:
    match = review.match
    if review.is_partial:
        summary: Text | None = Text(
            "People are playing one of these positions in a game under way, so part of this "
            "review is left out. Press Review again once that game has moved on."
        )
        graph = []
    else:
        summary, graph = (
            screens.summary(match, review.opinions, review.played, review.points),
            [_graph(review)],
        )
    text = lines(_title(match), summary, *_sections(review))
    rows = in_rows([*_stops(review)[1:], match_controls.LOOK.button(match.id)])
    return Screen(text, graph, rows, Tone.LOOK)


def turning_point(review: Review, point: TurningPoint) -> Screen:
    """With one board, so that its words fit on a phone's screen too."""
    match, position = review.match, review.points[point]
    reason = reason_for(point, position) or Reason([point.before.best], True)
    better = commentary(position, point.before.best)
    is_new = better and better != reason.fact
    move = move_name(point.before.best)
    text = lines(
        screens.finding(point, position),
        Pattern("**{move}**: {fact}", move=move, fact=better.words) if better and is_new else None,
    )
    follow = [
        controls.REVIEW_LINE.labelled(label).button(match.id, point.number, which, 1)
        for label, which in (
            (Text("Follow the better move"), BETTER),
            (Text("Follow the move played"), PLAYED),
        )
    ]
    look = match_controls.VIEW.button(match.id, point.before.number, "L")
    graph, *stops = _stops(review)
    later = stops[list(review.points).index(point) + 1 :]
    rows = [[*follow, _try_again(match, point)], [graph, *later[:1], look]]
    screen = Screen(text, rows=rows, tone=Tone.LOOK)
    return game_panel.private(review.player, screen, _scene(review, point, reason), match)


def _scene(review: Review, point: TurningPoint, reason: Reason) -> Scene:
    """Where the reason's line ends."""
    line, played = reason.line, wording.sequence(reason.line)
    caption = (
        Text("Better: {move}", move=played)
        if reason.is_better_line
        else Text("Played: {move}", move=played)
    )
    marks = last_move_marks(line) + (reason.fact.marks if reason.fact else ())
    scene = Scene(
        along(review.points[point], line)[-1], marks, caption, is_better=reason.is_better_line
    )
    return titled(scene, review.match, *latest_real_move(line, point.before.number + len(line)))


def continuation(review: Review, point: TurningPoint, which: str, step: int) -> Screen:
    """The position after this many moves of the better line, or of the one played."""
    match, start = review.match, review.points[point]
    line = point.before.line if which == BETTER else point.played_line
    step = min(max(step, 1), len(line))
    *_, before, position = along(start, line[:step])
    outcome, fact = position.outcome, next(iter(facts_of(before, line[step - 1])), None)
    text = lines(
        _title(match),
        Text("How I'd expect play to go after **{move}**:", move=move_name(line[0])),
        numbered(line[:step], last=point.before.number + step),
        fact.words if fact else None,
        bold(Text("The game would end: {why}.", why=outcome.why)) if outcome else None,
    )
    travel = [
        controls.REVIEW_LINE.labelled(label, disabled=not 1 <= to <= len(line)).button(
            match.id, point.number, which, to
        )
        for label, to in (
            (Text("Back", context="a move"), step - 1),
            (Text("Next", context="a move"), step + 1),
        )
    ]
    back = controls.REVIEW.labelled(Text("Move {number}", number=point.number))
    trying = PanelState(Mode.TRYING, match, point.before.number, Line(start)).saved
    tools = [
        back.button(match.id, point.number),
        _try_again(match, point),
        match_controls.TRY.labelled(Text("Try another move")).styled(GREY).button(trying),
    ]
    scene = _scene(review, point, Reason(line[:step], which == BETTER, fact))
    screen = Screen(text, rows=[travel, tools], tone=Tone.LOOK)
    return game_panel.private(review.player, screen, scene, match)


def _positions_shown(point: TurningPoint, start: Position) -> list[Position]:
    better, played = point.before.line, point.played_line
    return [*along(start, better), *along(start, played)]


def _sections(review: Review) -> list[Text]:
    own = review.match.side_of(review.player)
    sides = dict.fromkeys([*([own] if own else []), *(point.side for point in review.points)])
    every = mistakes(review.opinions, review.played, review.match.opening.turn)
    is_whole = not review.is_partial
    unexplained = [each for each in every if is_whole and each.is_big and each not in review.points]
    said = []
    for side in sides:
        points = [point for point in review.points if point.side is side]
        if points:
            said.append(bold(_section_title(side, side is own, points[0].is_big)))
            said += [bullet(screens.finding(each, review.points[each])) for each in points]
            if others := [each for each in unexplained if each.side is side]:
                said.append(bullet(screens.other_swings(others)))
        elif is_whole and len(review.played) >= screens.FEWEST_MOVES_JUDGED:
            said.append(Text("I found no move of yours that I could clearly improve on."))
    return said


def _section_title(side: Side, is_own: bool, are_big: bool) -> Text:
    if is_own:
        return Text("Your turning points") if are_big else Text("Your small slips")
    if are_big:
        return Text("{side}'s turning points", side=side.noun)
    return Text("{side}'s small slips", side=side.noun)


def _title(match: Match) -> Text:
    title = heading(Text("Review of {game}", game=wording.full_title(match)))
    return lines(title, wording.pairing(match))


def _stops(review: Review) -> list[Control]:
    stops = {0: Text("Graph")} | {
        point.number: Text("Move {number}", number=point.number) for point in review.points
    }
    return [
        controls.REVIEW.labelled(label).button(review.match.id, stop)
        for stop, label in stops.items()
    ]


def _try_again(match: Match, point: TurningPoint) -> Control:
    action = match_controls.PLAY_FROM.labelled(Text("Try it again")).styled(BLUE)
    return action.button(match.id, point.before.number)


def _graph(review: Review) -> Attachment:
    match, opinions = review.match, review.opinions
    chances = [opinion.chances(Side.WHITE) for opinion in opinions]
    graph = Graph(
        wording.title(match),
        chances,
        {1: Side.WHITE, 0.5: "50%", 0: Side.BLACK},
        opinions[0].number,
        [point.number for point in review.points],
        review.player.settings.theme,
    )
    ahead, total = sum(each > 0.5 for each in chances), len(opinions)
    return Attachment.of_graph(
        graph, Text("White stood better in {ahead} of {total} positions.", ahead=ahead, total=total)
    )
