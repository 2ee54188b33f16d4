"""A review's pages: the overview, one for each of its moments, and how the game ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from provoco.base.rules.players import Player
from provoco.chat.requests.request import Request
from provoco.chat.screens.controls import BLUE, GREY, Control
from provoco.chat.screens.markdown import bold, bullet, heading, lines
from provoco.chat.screens.screen import Attachment, Screen, Tone
from provoco.features.review import controls, screens
from provoco.features.review.rules.opinions import Opinion
from provoco.features.review.rules.reasons import Reason, ignored_threat, win_allowed
from provoco.features.review.rules.story import Moment, Story, every_moment, story_of
from provoco.match.panels import access
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.changes import Played
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Match
from provoco.match.screens import controls as match_controls
from provoco.match.screens import wording
from provoco.match.screens.entry_ids import Mode
from provoco.match.screens.private_board import with_boards
from provoco.match.screens.scenes import scene_of, titled
from provoco.match.store import moves
from provoco.render.graph import Graph
from provoco.render.scene import Scene
from provoco_engine import Position, Side
from provoco_engine.moves import latest_real_move, marks_of
from provoco_engine.text import Text
from provoco_engine.values import Mark, Recap


@dataclass(frozen=True, slots=True)
class Review:
    """As one person may see it now."""

    player: Player
    match: Match
    opinions: Sequence[Opinion]
    story: Story
    starts: dict[Moment, Position]
    """The moments that may be shown, each with the position before it."""
    is_partial: bool
    """Some of it is held back, for the sake of a game under way."""

    @staticmethod
    async def load(request: Request, match: Match, opinions: Sequence[Opinion]) -> "Review":
        rows = await moves.of_match(request.host.db, match)
        played = [row.text for row in rows[1:]]
        at = {
            each.number: match.position.with_text(rows[each.number].position) for each in opinions
        }
        last, _ = latest_real_move(played, len(played))
        slips = (
            each
            for each in every_moment(match, opinions, played)
            if match.was_played_out and each.number == last - 1
            if ignored_threat(each, at[last - 2])
        )
        reader = match.viewpoint_of(request.player)
        story = story_of(match, opinions, played, next(slips, None), reader)
        starts = {moment: at[moment.number - 1] for moment in story.moments}
        shown = {
            each: [start, at[each.number], start.play(each.better)]
            for each, start in starts.items()
        }
        closed = await access.closed_to_help(
            request, [*at.values(), *(each[-1] for each in shown.values())]
        )
        allowed = {each: start for each, start in starts.items() if closed.isdisjoint(shown[each])}
        return Review(request.player, match, opinions, story, allowed, is_partial=bool(closed))


def overview(review: Review) -> Screen:
    match, story = review.match, review.story
    if review.is_partial:
        summary: Text | None = Text(
            "People are playing one of these positions in a game under way, so part of this "
            "review is left out. Press Review again once that game has moved on."
        )
    else:
        summary = screens.summary(match, story, review.opinions[-1])
    text = lines(
        heading(Text("Review of {game}", game=wording.full_title(match))),
        wording.pairing(match),
        bold(screens.ending(match)),
        summary,
        *(bullet(screens.finding(story, *each)) for each in review.starts.items()),
    )
    buttons = [*(_button(match, each) for each in review.starts), _last_button(match)]
    return Screen(text, [] if review.is_partial else [_graph(review)], [buttons], Tone.LOOK)


def page(review: Review, moment: Moment, reason: Reason | None) -> Screen:
    match, start, at = review.match, review.starts[moment], moment.number - 1
    played, better = (moment.played,), (moment.better,)
    line: tuple[str, ...] = played
    marks = {reason.line: reason.fact.marks} if reason else {}
    if faced := ignored_threat(moment, start):  # The text says so, and needs no other reason.
        marks = {played: faced.marks}
    elif win := win_allowed(moment, start):
        line, marks = (*played, win), {}
    elif reason and reason.line != better:
        line = reason.line
    boards = [
        _scene(match, at, start, each, marks.get(each, ()), is_better=each == better)
        for each in (line, better)
    ]
    words = screens.comparison(moment, start, reason)
    trying = PanelState(Mode.TRYING, match, at, Line(start)).saved
    again = [
        match_controls.PLAY_FROM.labelled(Text("Try it again")).styled(BLUE).button(match.id, at),
        match_controls.TRY.styled(GREY).button(trying),
    ]
    later = [_button(match, each) for each in review.starts if each.number > moment.number]
    rows = [again, [_graph_button(match), next(iter(later), _last_button(match))]]
    screen = Screen(bold(screens.label(review.story, moment)), [], rows, Tone.LOOK, news=words)
    return with_boards(review.player, screen, boards, match.viewpoint_of(review.player))


def last_page(player: Player, match: Match, recap: Recap, told_from: Played) -> Screen:
    earlier = Scene(match.position.with_text(told_from.position), recap.marks)
    boards = [titled(earlier, match, told_from.number, told_from.text), scene_of(match)]
    rows = [[_graph_button(match), match_controls.LOOK.button(match.id)]]
    words = lines(bold(screens.ending(match)), *recap.words)
    screen = Screen(bold(Text("How it ended")), [], rows, Tone.LOOK, news=words)
    return with_boards(player, screen, boards, match.viewpoint_of(player))


def _scene(
    match: Match,
    at: int,
    start: Position,
    line: Sequence[str],
    marks: tuple[Mark, ...],
    is_better: bool,
) -> Scene:
    moved = wording.sequence(line)
    caption = (
        Text("Better: {move}", move=moved) if is_better else Text("Played: {move}", move=moved)
    )
    marks += tuple(mark for move in line for mark in marks_of(move))
    scene = Scene(reduce(Position.play, line, start), marks, caption, is_better=is_better)
    return titled(scene, match, at + 1, line[0])


def _button(match: Match, moment: Moment) -> Control:
    label = Text("Move {number}", number=moment.number)
    return controls.REVIEW.labelled(label).button(match.id, moment.number)


def _graph_button(match: Match) -> Control:
    return controls.REVIEW.labelled(Text("Graph")).button(match.id, 0)


def _last_button(match: Match) -> Control:
    is_won = match.position.outcome and match.position.outcome.winner
    return (controls.HOW_IT_ENDED if is_won else match_controls.LOOK).button(match.id)


def _graph(review: Review) -> Attachment:
    match, opinions = review.match, review.opinions
    chances = [opinion.chances(Side.WHITE) for opinion in opinions]
    graph = Graph(
        wording.title(match),
        chances,
        {1: Side.WHITE, 0.5: "50%", 0: Side.BLACK},
        opinions[0].number,
        [moment.number for moment in review.starts],
        review.player.settings.theme,
    )
    ahead, total = sum(each > 0.5 for each in chances), len(opinions)
    return Attachment.of_graph(
        graph, Text("White stood better in {ahead} of {total} positions.", ahead=ahead, total=total)
    )
