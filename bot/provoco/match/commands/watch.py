"""/watch, and following a game."""

from provoco.base.rules.place import ChannelProblem, NoChannel
from provoco.chat.delivery.failures import DISCORD_ERRORS, problem_from
from provoco.chat.requests import members
from provoco.chat.requests.commands import command
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.markdown import bullet, heading, lines
from provoco.chat.screens.paging import page_of
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.actions import places
from provoco.match.panels import access
from provoco.match.rules.match import place_of
from provoco.match.rules.state import Status
from provoco.match.screens import controls, game_lists, wording
from provoco.match.screens.game_lists import game_picker
from provoco.match.store import matches
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@command("watch", Text("List the games under way on this server"), server_only=True)
async def watch(request: Request) -> None:
    await turn_page(request, 0)


@handles(controls.WATCH_PAGE)
async def turn_page(request: Request, page: int) -> None:
    db, guild_id = request.host.db, members.server_id(request)
    visible = [
        match_id
        for status in (Status.CHALLENGE, Status.PLAYING)
        for match_id in await access.watchable(
            request, await matches.places_on_server(db, guild_id, status)
        )
    ]
    if not visible:
        await request.show(
            Text("No games are under way here. Start one with /challenge or /crowd.")
        )
        return
    ids, buttons = page_of(
        visible, page, lambda label, to: controls.WATCH_PAGE.labelled(label).button(to)
    )
    shown = await matches.with_ids(db, ids)
    text = lines(
        heading(Text("Games on this server")), *(bullet(game_lists.entry(match)) for match in shown)
    )
    await request.show(
        Screen(text, game_lists.picture(shown), [buttons, game_picker(shown)], Tone.LOOK)
    )


@handles(controls.FOLLOW)
async def follow(request: Request, match_id: int) -> None:
    match = await access.find_started(request, match_id)
    place = place_of(match)
    if not place.has_thread:
        raise Refusal(Text("That game has no thread. Its boards appear in this channel."))
    assert place.channel_id is not None
    try:
        await request.services.api.add_to_thread(place.channel_id, request.interaction.user.id)
    except (*DISCORD_ERRORS, NoChannel) as error:
        if problem_from(error) is ChannelProblem.THREAD_CAP:
            raise Refusal(
                Text(
                    "This server is at Discord's limit of active threads, so I can't reopen that "
                    "one. Press Look to see the game."
                )
            ) from None
        raise Refusal(
            Text("I couldn't add you to that game's thread. Press Look to see it.")
        ) from None
    await places.follow(request.host, match.id, request.player)
    news = Text(
        "You're following {game}. Others can see that you've joined its thread. "
        "Leave the thread to stop.",
        game=wording.link(match),
    )
    await request.show(Screen(news, rows=[[controls.LOOK.button(match.id)]]))
