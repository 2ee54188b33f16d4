"""What puzzles add to /help, /profile and /admin status."""

import discord

from provoco.base.rules.players import Player
from provoco.chat.requests import members
from provoco.chat.requests.request import Request
from provoco.chat.requests.sections import Section
from provoco.chat.screens import markdown
from provoco.features.puzzles.actions.daily import running_streak
from provoco.features.puzzles.rules.puzzles import HARDEST
from provoco.features.puzzles.screens import cards
from provoco.features.puzzles.store import attempts, daily
from provoco.match.panels import options
from provoco.match.screens import links
from provoco_engine.text import Pattern, Text
from provoco_engine.words import series


async def help_section(_: Request) -> Section:
    return Section(buttons=[links.PUZZLE.button("")])


async def status_section(request: Request) -> Section:
    assert request.interaction.guild is not None
    return Section([await _daily_puzzle(request, request.interaction.guild)])


async def profile_section(request: Request, whose: Player) -> Section:
    if whose.id != request.player.id:  # Puzzles are private.
        return Section()
    db, player_id, said = request.host.db, request.player.id, []
    if levels := await attempts.levels(db, player_id):
        each = (
            Pattern("{game} {grade}", game=game.capitalize(), grade=level.grade)
            for game, level in levels.items()
        )
        said.append(
            Text("**Puzzle levels,** of {hardest}: {levels}", hardest=HARDEST, levels=series(each))
        )
    if streak := await running_streak(db, members.server_id(request), player_id):
        said.append(cards.streak(streak))
    return Section(said)


async def _daily_puzzle(request: Request, guild: discord.Guild) -> Text:
    schedule = await daily.schedule(request.host.db, guild.id)
    if schedule is None:
        return Text("Daily puzzle: off. Turn it on with /admin puzzles.")
    if guild.get_channel(schedule.channel_id) is None:
        return Text("⚠️ Daily puzzle: paused, as its channel is gone. Pick one with /admin puzzles.")
    if schedule.paused:
        return Text(
            "⚠️ Daily puzzle: paused, as I couldn't post in <#{channel}>. I'll try again {when}, "
            "or you can restart it with /admin puzzles.",
            channel=schedule.channel_id,
            when=markdown.ago(schedule.due_at),
        )
    is_due = schedule.due_at <= request.host.now().wall
    return Text(
        "Daily puzzle: {game}, in <#{channel}> at {hour:02}:00 UTC. The next is due {when}.",
        game=options.GAME_CHOICES.get(schedule.game or "", Text("each game in turn")),
        channel=schedule.channel_id,
        hour=schedule.hour,
        when=Text("now") if is_due else markdown.ago(schedule.due_at),
    )
