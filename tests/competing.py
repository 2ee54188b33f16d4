"""Setting up tournaments and ladders, and finding their games."""

from simcord.builders import ChannelHandle

import provoco_engine as engine
from tests.club import Game

OPENING = ["c2-c3", "f6-f5"]


async def propose(club, who, channel=None, **options):
    """Use /tournament, and confirm any date."""
    answer = await club.say(who, "tournament", channel, **options)
    return await club.press(who, answer, "Yes, post it") if "starts" in options else answer


async def create(club, players, channel=None, **options):
    """A tournament that they have joined. Gives its card."""
    await propose(club, club.ann, channel, game="differo", **options)
    card = card_of(club, "tournaments")
    for player in players:
        assert "You're in" in await club.press(player, card, "Join")
    return card


async def open_ladder(club, players, channel=None, one_each=False, game="differo", **options):
    """One that they have joined. Gives its card."""
    assert "It's open" in await club.say(club.ann, "ladder", channel, game=game, **options)
    card = card_of(club, "ladders")
    for player in players:
        assert "You're on the ladder" in await club.press(player, card, "Join")
        if one_each:
            await one_at_a_time(club, player)
    return card


async def one_at_a_time(club, who):
    await club.pick(who, await club.say(who, "ladder"), "1 game at a time")


def card_of(club, table):
    """The newest one's, as it is now."""
    [(channel, card)] = club.sql(f"SELECT card_channel_id, card_id FROM {table} ORDER BY id")[-1:]
    return next(post for post in club.posts(handle(club, channel)) if post.message.id == card)


def handle(club, channel_id):
    return ChannelHandle(club.env, club.guild, club.env.backend.get_channel(channel_id))


def games_of(club, players):
    """Those under way among them, the oldest first."""
    named = {player.name: player for player in players}
    rows = club.sql(
        "SELECT matches.id, channel_id, w.name, b.name FROM matches, players w, players b"
        " WHERE w.id = white_id AND b.id = black_id AND status = 'playing' ORDER BY 1"
    )
    return [
        Game(club, number, handle(club, thread), [named[white], named[black]])
        for number, thread, white, black in rows
        if white in named and black in named
    ]


def under_way(club, players):
    """By the initials of the two players, in alphabetical order."""
    return {
        "".join(sorted(each.name[0] for each in game.players)): game
        for game in games_of(club, players)
    }


async def play_out(game, loser):
    """A move each, from whichever opening it has, and a resignation."""
    for usual in OPENING:
        [(text,)] = game.club.sql("SELECT position FROM matches WHERE id = ?", game.number)
        legal = engine.start("differo").with_text(text).legal_steps()
        await game.play(usual if usual in legal else legal[0])
    await game.resign(loser)
