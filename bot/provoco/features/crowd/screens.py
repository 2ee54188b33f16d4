"""The crowd's board, with its leading proposals, and its result."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from string import ascii_uppercase

from provoco.base.rules.players import Player
from provoco.base.rules.times import HOUR, Now, in_full
from provoco.base.store.database import Reader
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import ago, date, lines, sentences
from provoco.chat.screens.screen import Attachment, Screen, Tone
from provoco.features.crowd import controls
from provoco.features.crowd.actions import under_way
from provoco.features.crowd.rules import (
    SHORTEST_VOTE,
    CrowdGame,
    Proposal,
    Regulars,
    crowd_game,
    is_voting,
    leading,
)
from provoco.match.rules.deadlines import has_expired
from provoco.match.rules.match import MOST_IN_WORDS, Excerpt, Match
from provoco.match.screens import board_text, boards, links, wording
from provoco.match.screens import controls as match_controls
from provoco.match.screens.board_text import BoardContents
from provoco.match.screens.scenes import scene_of
from provoco.match.store import guesses
from provoco.match.store.guesses import Score
from provoco.render.scene import Scene
from provoco_engine.moves import move_name
from provoco_engine.text import Pattern, Plural, Text


def board(
    match: Match,
    contents: BoardContents,
    proposals: Sequence[Proposal],
    regulars: Regulars,
    followers: Sequence[Player],
    now: Now,
) -> Screen:
    tools = [
        controls.VOTE.button(match.id),
        match_controls.LOOK.button(match.id),
        controls.PING_ME.button(match.id, 1),
        links.RULES.button(match.position.variant.name, 0),
    ]
    call = Text(
        "Vote on the crowd's move as {side} in {game}",
        side=match.challenger.noun,
        game=wording.title(match),
    )
    return Screen(
        lines(
            board_text.summary(match, contents),
            tally(proposals),
            closing(match, proposals, regulars, now),
        ),
        [Attachment.of(scene(match, proposals, contents.moves))],
        [backing_buttons(match, proposals), tools],
        Tone.PLAY,
        headline=sentences(wording.mentions(followers), call),
        pings=followers,
        picture_last=True,
    )


def result(match: Match, contents: BoardContents, followers: Sequence[Player]) -> Screen:
    over = Text("The crowd's game, {game}, is over.", game=wording.title(match))
    return replace(
        boards.result(match, contents, None, {}),
        rows=[[play_again(match), match_controls.LOOK.button(match.id), *contents.buttons]],
        headline=sentences(wording.mentions(followers), over, wording.verdict(match)),
        pings=followers,
    )


def held(match: Match, followers: Sequence[Player]) -> Screen:
    news = Text(
        "The crowd's game, {game}, is on hold, since I can't post in its thread.",
        game=wording.title(match),
    )
    headline = sentences(wording.mentions(followers), news)
    return Screen(rows=[[links.CROWD.button()]], headline=headline, pings=followers)


def play_again(match: Match) -> Control:
    if match.was_played_out:
        return links.CROWD.labelled(Text("Next game")).button()
    action = controls.START_CROWD.labelled(Text("Play again"))
    return action.button(match.position.variant.name, crowd_game(match).voting_hours)


def scene(match: Match, proposals: Sequence[Proposal], told: Excerpt) -> Scene:
    moves = tuple((letter, each.move) for letter, each in _lettered(proposals).items())
    return replace(scene_of(match, told), proposals=moves)


def tally(proposals: Sequence[Proposal]) -> Text | None:
    shown = _lettered(proposals)
    entries: list[Text] = [
        Plural(
            "**{letter}** {move}: {count:,} vote",
            "**{letter}** {move}: {count:,} votes",
            letter=letter,
            move=move_name(each.move),
            count=each.votes,
        )
        for letter, each in shown.items()
    ]
    if rest := sum(each.votes for each in proposals if each not in shown.values()):
        entries.append(
            Plural("{count:,} vote for another move", "{count:,} votes for other moves", count=rest)
        )
    return lines(*entries) if entries else None


def backing_buttons(match: Match, proposals: Sequence[Proposal]) -> list[Control]:
    return [
        controls.VOTE_FOR.labelled(
            Pattern("{letter}: {move}", letter=letter, move=move_name(each.move))
        ).button(match.id, match.serial, each.move)
        for letter, each in _lettered(proposals).items()
    ]


def closing(match: Match, proposals: Sequence[Proposal], regulars: Regulars, now: Now) -> Text:
    whole, sooner = crowd_game(match).voting_hours * HOUR, None
    if has_expired(match, now):
        return Text("Voting has closed. The next board is on its way.")
    if regulars.may_close_early and whole > SHORTEST_VOTE:
        sooner = Text("It may close early, once everyone who has voted lately has voted.")
    if not proposals:
        waiting = Text(
            "No votes yet. Voting closes within {time} of the first.", time=in_full(whole)
        )
        return sentences(waiting, sooner)
    if match.holds_after_board:
        return Text("The clocks are stopped.")
    closes = wording.deadline(match, now)
    by = Text("Voting closes by {date} ({when}).", date=date(closes), when=ago(closes))
    return sentences(by, sooner)


def _lettered(proposals: Sequence[Proposal]) -> dict[str, Proposal]:
    """A letter names one move for a whole vote, since people will talk of it. After Z comes A2."""

    def letter(number: int) -> str:
        lap, place = divmod(number, len(ascii_uppercase))
        return ascii_uppercase[place] + (str(lap + 1) if lap else "")

    return {letter(each.number): each for each in leading(proposals)}


def as_votes(score: Score) -> Text:
    return Plural(
        "🗳️ It had {right:,} of {count:,} vote.",
        "🗳️ It had {right:,} of {count:,} votes.",
        right=score.right,
        count=score.guesses,
    )


async def remarks(db: Reader, match: Match, moves: Excerpt) -> dict[int, Text]:
    if not isinstance(match.kind, CrowdGame) or len(moves.moves) > MOST_IN_WORDS:
        return {}
    scores = await guesses.by_move(db, match.id, moves)
    return {number: as_votes(score) for number, score in scores.items()}


async def vote_button(db: Reader, guild_id: int, visible: Collection[int]) -> Control | None:
    """The Vote button for the week's post, if a vote is open that its readers may see."""
    match = await under_way(db, guild_id)
    is_open = match and match.id in visible and is_voting(match)
    return links.CROWD.labelled(Text("Vote")).button() if is_open else None
