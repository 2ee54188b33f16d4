"""What a ladder's member has, and what their next game is waiting for."""

from collections.abc import Collection

from provoco.core.challenges import MAX_GAMES
from provoco.core.ladder_pairing import Matchmaker
from provoco.core.ladders import Member
from provoco.core.seats import PATIENCE
from provoco.core.times import Now, in_words
from provoco.ui.messages.markdown import ago, sentences
from provoco_engine.text import Plural, Text


def of_member(member: Member, maker: Matchmaker, blocked: Collection[int], now: Now) -> Text:
    """`blocked` are the ids of those whom they have blocked. Who has blocked them is a secret."""
    count = len(member.here)
    games = Plural("You have {count} game on it.", "You have {count} games on it.", count=count)
    wait = _own_reason(member, now) or _others_reason(member, maker, blocked)
    return sentences(games if count else None, wait if member.has_room else None)


def _own_reason(member: Member, now: Now) -> Text | None:
    if member.on_vacation:
        return Text("You get no new games while you're on vacation.")
    if member.keeps_someone_waiting:
        return Text(
            "A game has waited {time} for your move, so you get no new one until you /move.",
            time=in_words(PATIENCE),
        )
    if len(member.anywhere) >= MAX_GAMES:
        return Text(
            "You have {limit} games under way, the limit. One must finish first.", limit=MAX_GAMES
        )
    if member.free_at > now.uptime:
        when = ago(now.date_of(member.free_at))
        return Text("I'll look for your next opponent {when}.", when=when)
    return None


def _others_reason(member: Member, maker: Matchmaker, blocked: Collection[int]) -> Text:
    if any(member in pair for pair in maker.pairs()):
        return Text("I've found you an opponent, and will ping you when it's your move.")
    others = [each for each in maker.members if each is not member]
    unmet = [each for each in others if not maker.are_playing(member, each)]
    possible = [each for each in unmet if each.player.id not in blocked]
    if not others:
        return Text("Nobody else is on it yet. You'll get a game once someone joins.")
    if not unmet:
        return Text("You're playing everyone else on it.")
    if not possible:
        return Text("You've blocked everyone on it whom you aren't playing. See /block.")
    if not (member.is_idle or any(maker.are_fresh(member, each) for each in possible)):
        return Text("You've just played the others, so another game waits up to a fortnight.")
    return Text("I'm looking for an opponent for you, but nobody is free just now.")
