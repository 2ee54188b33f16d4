"""What a puzzle asks, and the daily puzzle's public post."""

from provoco.chat.screens import markdown
from provoco.chat.screens.markdown import bold, lines
from provoco.chat.screens.screen import Attachment, Screen, Tone
from provoco.features.puzzles import controls
from provoco.features.puzzles.rules.daily import DailyPost
from provoco.features.puzzles.rules.puzzles import HARDEST, Puzzle
from provoco.features.puzzles.store.daily import Solvers
from provoco.match.screens import links, wording
from provoco.render.scene import Scene
from provoco_engine.moves import move_name
from provoco_engine.text import Joined, Pattern, Plural, Text, Words


def game_of(puzzle: Puzzle) -> Words:
    variant = puzzle.position.variant
    return wording.with_options(variant.title, variant)


def task(puzzle: Puzzle, moves_left: int | None) -> Text:
    side = puzzle.position.turn
    if moves_left is None:
        words = Text("{side} to play and win. Play it out to the end.", side=side.noun)
    else:
        words = Plural(
            "{side} to play and win in {count} move.",
            "{side} to play and win in {count} moves.",
            side=side.noun,
            count=moves_left,
        )
    return Pattern("{disc} {task}", disc=wording.DISC[side], task=bold(words))


def about(puzzle: Puzzle) -> Text:
    return Text(
        "Grade {grade} of {hardest}. Goal: {goal}",
        grade=puzzle.grade,
        hardest=HARDEST,
        goal=puzzle.position.variant.game.goal,
    )


def daily(
    post: DailyPost,
    puzzle: Puzzle,
    solvers: Solvers,
    closes_at: float | None,
    last_answer: Text | None,
) -> Screen:
    closing = None
    if closes_at:
        date, when = markdown.date(closes_at), markdown.ago(closes_at)
        closing = Text(
            "Open until {date} ({when}), when the next gives its answer.", date=date, when=when
        )
    return Screen(
        lines(task(puzzle, puzzle.win_in), about(puzzle), _counts(solvers), closing, last_answer),
        [Attachment.of(Scene(puzzle.position))],
        [[controls.DAILY_PUZZLE.button(post.id), links.RULES.button(puzzle.game, 0)]],
        Tone.PLAY,
        headline=Text("Daily puzzle {number}: {game}", number=post.number, game=game_of(puzzle)),
    )


def answer(post: DailyPost, puzzle: Puzzle) -> Text:
    name = Text("puzzle {number}", number=post.number)
    return Plural(
        "The answer to {puzzle} was ||{moves}||.",
        "The answers to {puzzle} were ||{moves}||.",
        count=len(puzzle.answers),
        puzzle=markdown.link(name, post.guild_id, post.channel_id, post.message_id),
        moves=Joined(" · ", map(move_name, puzzle.answers)),
    )


def streak(length: int) -> Text:
    return Plural(
        "🔥 Your streak here: {count:,} daily puzzle.",
        "🔥 Your streak here: {count:,} daily puzzles in a row.",
        count=length,
    )


def _counts(solvers: Solvers) -> Text:
    if not solvers.in_all:
        return Text("Nobody has solved it yet. Only you see your moves.")
    return Plural(
        "{count:,} person has solved it ({first_time:,} at the first try).",
        "{count:,} people have solved it ({first_time:,} at the first try).",
        count=solvers.in_all,
        first_time=solvers.first_time,
    )
