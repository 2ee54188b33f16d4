"""What a ladder's member has, and what their next game is waiting for."""

from provoco.core.challenges import MAX_GAMES
from provoco.core.ladder_pairing import Wait
from provoco.core.ladders import Member
from provoco.core.seats import PATIENCE
from provoco.core.times import in_words
from provoco.ui.messages.markdown import sentences
from provoco_engine.text import Plural, Text

_REASONS = {
    None: Text("I've found you an opponent, and will ping you when it's your move."),
    Wait.ON_VACATION: Text("You get no new games while you're on vacation."),
    Wait.KEEPS_SOMEONE_WAITING: Text(
        "A game has waited {time} for your move, so you get no new one until you /move.",
        time=in_words(PATIENCE),
    ),
    Wait.TOO_MANY_GAMES: Text(
        "You have {limit} games under way, the limit. One must finish first.", limit=MAX_GAMES
    ),
    Wait.OUT_OF_REACH: Text("I couldn't open a game for you, and will try again in a few hours."),
    Wait.HAS_ENOUGH: None,
    Wait.ALONE: Text("Nobody else is on it yet. You'll get a game once someone joins."),
    Wait.PLAYING_EVERYONE: Text("You're playing everyone else on it."),
    Wait.MET_LATELY: Text(
        "You've just played those who are free, so another game waits up to a fortnight."
    ),
    Wait.NOBODY_FREE: Text("I'm looking for an opponent for you, but nobody is free just now."),
}


def of_member(member: Member, wait: Wait | None) -> Text:
    count = len(member.here)
    games = Plural("You have {count} game on it.", "You have {count} games on it.", count=count)
    return sentences(games if count else None, _REASONS[wait])
