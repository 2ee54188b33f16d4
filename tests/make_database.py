"""Writes tests/data/format-N.db, with games in every state, for the current format N.

Run `python -m tests.make_database` once, when a migration is added. The file of a released
format is never changed, so this refuses to overwrite one.
"""

import asyncio
import tempfile
from pathlib import Path

import simcord

from provoco.base.store.schema import MIGRATIONS
from provoco.chat.requests import rate_limiter
from provoco.chat.requests.rate_limiter import Allowance
from provoco_engine import best_move, start
from tests import competing, puzzling
from tests.club import Club
from tests.games import DATA, moves_of, shortest_game

OPENING = ["c2-c3", "f6-f5"]


async def finished_games(club):
    for name in ("differo", "impedio", "unmergo"):
        trace = shortest_game(name)
        await (await club.start(name, **trace["options"])).play(*moves_of(trace))
    for moves, label in ((OPENING, "Resign"), ([], "Cancel game")):
        game = await club.start()
        await game.play(*moves)
        await club.press(club.bo, await club.say(club.bo, "resign", game.channel), label)
    for moves, askers in ((OPENING, 2), (["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 2, 1)):
        game = await club.start()
        await game.play(*moves)
        for player in game.players[:askers]:
            await club.draw(player, game.channel)
    for clock in ("live", "none"):
        await (await club.start(clock=clock)).play(*OPENING)
    await club.start()
    club.env.inject_error("POST", "/channels/*/messages", status=404, code=10003)
    await club.say(club.ann, "move", move="c2-c3", number=10)
    await club.press(club.bo, await club.challenge(), "Decline")
    await club.press(club.ann, await club.challenge("impedio"), "Withdraw")
    await club.challenge("unmergo")
    await club.start("impedio")  # and nobody moves
    await club.let_pass(days=91)


async def open_games(club):
    await club.challenge(clock="2d+12h")
    await club.say(club.cy, "challenge", game="unmergo", size=7, relocation="mandatory")
    await (await club.start("unmergo")).play("e5", "d3,e5-e6")
    game = await club.start()
    await game.play(*OPENING)
    await club.draw(club.ann, game.channel)
    for status, code in ((403, 50001), (503, 0)):
        game = await club.start()
        path = f"/channels/{game.channel.id}/messages"
        club.env.inject_error("POST", path, status=status, code=code, times=None)
        await game.play("c2-c3")


async def remove_and_readmit(club, moderator):
    """From a tournament, and from a ladder."""
    card = await competing.create(club, [club.bo])
    entrants = await club.press(moderator, card, "Remove a player")
    await club.press(moderator, await club.pick(moderator, entrants, "bo"), "Remove")
    entrants = await club.press(moderator, card, "Remove a player")
    await club.pick_member(moderator, entrants, club.bo)
    await club.press(moderator, await club.press(moderator, card, "Call off"), "Call off")
    asked = await club.pick_member(moderator, await club.say(moderator, "ladder"), club.bo)
    removed = await club.yes(moderator, asked)
    await club.press(moderator, removed, "Let them back")


async def miss_two_first_moves(club):
    moderator, three = club.moderator(), [club.member(name) for name in ("di", "mo", "cy")]
    await competing.propose(club, moderator, game="unmergo", clock="1 day", size=3)
    card = competing.card_of(club, "tournaments")
    for player in three:
        await club.press(player, card, "Join")
    await club.press_and_confirm(moderator, card, "Start")
    [game] = [each for each in competing.games_of(club, three) if each.players[1] is three[0]][-1:]
    await game.play("a1,skip")
    await club.let_pass(hours=25)


async def every_notice(club):
    """The posts that the other parts never cause."""
    await club.choose_setting(
        club.bo, "Open challenges on this server: ping me, at most once a day"
    )
    await club.say(club.ann, "challenge", game="impedio")
    await club.say(club.cy, "challenge", game="impedio")
    await club.choose_setting(club.bo, "Turn pings: by DM")
    await club.choose_setting(club.bo, "Vacation: by itself before a loss on time, until I end it")
    game = await club.start(clock="1 day")
    await game.play(*OPENING)
    for label in ("Decline", "Accept takeback"):
        await club.say(club.ann, "takeback", game.channel)
        await club.press(club.bo, game.last, label)
        await club.say(club.ann, "move", game.channel, move="b2-b5")
    await club.let_pass(days=1)
    await club.press(club.bo, await club.say(club.bo, "vacation"), "End vacation")
    await club.press(club.ann, await club.press(club.ann, game.last, "More"), "Give time")
    await club.let_pass(seconds=120)
    panel = await club.press(club.ann, await game.look(), "Plan replies")
    await club.press(club.ann, await club.tap(club.ann, panel, "g8-g7,b3-b6"), "Save plan")
    club.env.backend.get_channel(game.channel.id).thread_metadata.archived = True
    club.env.backend.edit_channel(game.channel.id, {})
    await club.env.settle()
    club.env.backend.delete_channel(game.channel.id)
    await club.env.settle()
    await club.press(club.ann, await club.say(club.ann, "games"), f"Continue #{game.number} here")

    club.env.inject_error("POST", f"/channels/{club.lobby.id}/messages", status=403, code=50001)
    await club.say(club.cy, "challenge", game="differo")
    crowded = club.guild.create_text_channel("crowded")
    await club.env.settle()
    club.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=160006)
    await club.start(channel=crowded)

    await club.say(club.ann, "tournament", game="differo")
    card = club.last(club.lobby)
    for player in (club.ann, club.bo, club.cy):
        await club.press(player, card, "Join")
    await club.press_and_confirm(club.ann, card, "Start")
    for player in (club.bo, club.cy):
        await club.press(player, await club.press(player, card, "Leave"), "Withdraw")
    [(forfeited,)] = club.sql("SELECT max(id) FROM matches")
    di = club.moderator()
    await club.press(di, await club.say(di, "admin annul", number=forfeited), "Annul game")
    await competing.propose(club, club.ann, game="differo", starts="1 hour")
    await club.let_pass(hours=1, seconds=1)
    await club.choose_setting(club.bo, "Turn pings: in the game's thread")

    await remove_and_readmit(club, di)


async def a_ladders_month(club):
    await competing.open_ladder(club, [club.ann, club.bo])
    first = competing.games_of(club, [club.ann, club.bo])[-1]
    await competing.play_out(first, club.bo)
    await club.say(club.bo, "ladder")
    await competing.games_of(club, [club.ann, club.bo])[-1].resign(club.ann)
    await club.let_pass(days=31)


async def the_crowds_games(club):
    """One that was closed, and one with a vote and a follower."""
    for is_closed in (True, False):
        begun = await club.say(club.ann, "crowd", game="differo")
        panel = await club.press(club.ann, begun, "Vote")
        while "Follow" not in panel.buttons:
            panel = await club.pick(club.ann, panel, next(iter(panel.choices.values())))
        panel = await club.press(club.ann, panel, "Follow")
        if is_closed:
            await club.let_pass(days=1, hours=1)
            panel = await club.press(club.ann, panel, "Close the game")
            await club.press(club.ann, panel, "Close the game")


async def a_crowds_game_played_out(club):
    """It starts the next by itself."""
    await club.say(club.ann, "crowd", game="differo", level=1, hours=1)
    latest = (
        "SELECT id, serial, position FROM matches WHERE kind = 'crowd' ORDER BY id DESC LIMIT 1"
    )
    [(first, *_)] = club.sql(latest)
    while (game := club.sql(latest)[0])[0] == first:
        move = best_move(start("differo").with_text(game[2]), nodes=5000, seed=0)
        await club.use_id(club.ann, f"vote-for:{first}:{game[1]}:{move}")
        await club.let_pass(hours=1, seconds=100)
    await club.use_id(
        club.ann,
        f"vote-for:{game[0]}:{game[1]}:{start('differo').with_text(game[2]).legal_steps()[0]}",
    )


async def newer_endings(club):
    for who in (club.bo, club.cy):
        card = await club.challenge(black=who, clock="live")
    await club.press(club.cy, card, "Accept")
    post = club.guild.create_voice_channel("voice")
    for who in (club.bo, club.cy):
        card = await club.challenge(black=who, channel=post)
    await club.press(club.cy, card, "Accept")


async def the_rest(club):
    """Something in every table, and the holds and endings that are left."""
    di = club.moderator()
    await club.say(di, "admin clock", clock="fast")
    for ruling in ("end", "annul"):
        game = await club.start()
        await club.press(
            di, await club.say(di, f"admin {ruling}", game.channel), f"{ruling.title()} game"
        )
    await club.press(club.cy, await club.say(club.cy, "board", number=1), "Review")
    await club.say(club.cy, "practice", game="impedio", colour="black", level=1)
    for result in ("*", "1-0"):
        await club.say(club.cy, "import", text=f'[Game "Differo"] c2-c3 {{!}} f6-f5 {result}')
    await club.say(club.cy, "block", player=club.ann)
    await club.choose_setting(club.cy, "Theme: dark")

    game = await club.start()
    await club.press(club.cy, await club.say(club.cy, "board", number=game.number), "Follow")
    for onlooker in (club.cy, di):
        await club.tap(onlooker, game.last, OPENING[0])
    await game.play(*OPENING, "b2-b5")
    panel = await club.press(club.ann, await game.look(), "Plan replies")
    await club.press(club.ann, await club.tap(club.ann, panel, "g8-g7,b3-b6"), "Save plan")
    await club.fill_in(club.ann, await club.use_id(club.ann, f"notes:{game.number}"), "e5")
    await club.say(club.ann, "takeback", game.channel)
    panel = await club.press(
        club.cy, await club.say(club.cy, "board", number=game.number, at=0), "Try a move"
    )
    await club.tap(club.cy, panel, ",".join(["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 3))

    mo = club.moderator("mo")
    for starts_now in (True, False):
        await competing.propose(club, mo, game="impedio", starts="30 days")
        card = competing.card_of(club, "tournaments")
        for player in (club.ann, club.bo, club.cy, di):
            await club.press(player, card, "Join")
        if starts_now:
            await club.press_and_confirm(mo, card, "Start")
    await club.press(di, await club.say(di, "forget-me"), "Erase my data")
    await club.start(white=club.cy, black=club.bo)
    for player in (club.bo, club.cy):
        await club.press(player, await club.say(player, "vacation"), "Start vacation")

    [(running,)] = club.sql("SELECT max(id) FROM tournaments WHERE stage = 'running'")
    [(bo,)] = club.sql("SELECT id FROM players WHERE name = 'bo'")
    path = f"/channels/{club.lobby.id}/messages"  # so that the notice stays in the outbox
    club.env.inject_error("POST", path, status=503, code=0, times=None)
    await club.use_id(mo, f"remove-entrant:{running}:{bo}")

    club.guild = club.env.create_guild("former")
    white, black = (club.guild.add_member(each.user) for each in (club.ann, club.bo))
    await club.start("differo", white, black, club.guild.create_text_channel("games"))
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    guild = club.env.bot.get_guild(club.lobby.guild.id)
    guild.unavailable = True
    await club.dispatch("guild_unavailable", guild)


async def company(club):
    """Puzzles, a share, and what others keep against someone who was erased."""
    await club.say(club.moderator("mo"), "admin puzzles", channel=club.lobby, game="differo")
    await puzzling.solve(
        club, club.bo, await club.press(club.bo, club.last(club.lobby), "Solve it")
    )
    await puzzling.solve(club, club.cy, await club.say(club.cy, "puzzle", game="unmergo"))
    game = await club.start()
    await game.play(*OPENING)
    await club.cy.click((await club.press(club.cy, game.last, "Look")).message, label="Share")
    await club.say(club.ann, "takeback", game.channel)
    await club.choose_setting(
        club.bo, "Open challenges on this server: ping me, at most once a day"
    )
    ed = club.member("ed")
    await club.challenge(white=ed)
    await club.say(club.bo, "block", player=ed)
    await club.press(ed, await club.say(ed, "vacation"), "Start vacation")
    await club.let_pass(seconds=10)
    await club.press(ed, await club.say(ed, "forget-me"), "Erase my data")


async def main():
    target = DATA / f"format-{len(MIGRATIONS)}.db"
    assert not target.exists(), f"Delete {target} first, unless its format has been released."
    rate_limiter.ACTIONS = Allowance(10_000, seconds=10)
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
    with tempfile.TemporaryDirectory() as folder:
        club = Club(Path(folder, "provoco.db"))
        try:
            await club.open()
            await finished_games(club)
            await the_crowds_games(club)
            await newer_endings(club)
            await a_ladders_month(club)
            await a_crowds_game_played_out(club)
            await open_games(club)
            await company(club)
            await the_rest(club)
        finally:
            await club.stop()
            await club.env.shutdown()
        club.sql("VACUUM INTO ?", str(target))


if __name__ == "__main__":
    asyncio.run(main())
