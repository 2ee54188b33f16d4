"""The panels of the crowd's game: how the vote stands, and proposing a move."""

from provoco.base.rules.powers import Power
from provoco.base.runtime.host import Host
from provoco.base.store.database import Reader
from provoco.chat.requests import actors
from provoco.chat.requests.request import Request
from provoco.chat.screens import common
from provoco.chat.screens.controls import GREY, Control
from provoco.chat.screens.markdown import heading, lines, small
from provoco.chat.screens.screen import Screen, Tone
from provoco.features.crowd import actions, controls, screens, store
from provoco.features.crowd.rules import CrowdGame, is_voting, may_close
from provoco.match.panels import game_panel
from provoco.match.panels.game_taps import GameTaps
from provoco.match.panels.panel_state import PanelState
from provoco.match.rules.lines import Line
from provoco.match.rules.match import Match, place_of
from provoco.match.screens import controls as match_controls
from provoco.match.screens import links, wording
from provoco.match.screens.board_text import BoardContents
from provoco.match.screens.extras import Presenter
from provoco.match.screens.scenes import last_move_marks, scene_of
from provoco.match.store import guesses, moves
from provoco.render.scene import Scene
from provoco_engine.moves import move_name
from provoco_engine.text import Text

NOT_COUNTED = Text("**That vote wasn't counted, since that board isn't taking votes.**")


class VoteTaps(GameTaps):
    modes = ("v",)
    too_late = NOT_COUNTED

    async def show(self, line: Line) -> None:
        state = self.state.with_line(line)
        await game_panel.show_line(self.request, state, *_proposing(self.request, state))

    async def chosen(self, line: Line) -> None:
        match = self.state.match
        if line.is_whole:
            await record(self.request, match, match.serial, line.moves[0])
            await game_panel.show_afresh(self.request, match.id)
        else:
            await self.show(line)


class CrowdPresenter(Presenter):
    kind = CrowdGame

    async def board(self, host: Host, match: Match, contents: BoardContents) -> Screen:
        pinged = await store.followers(host.db, match.id)
        if match.result:
            return screens.result(match, contents, pinged)
        votes = await store.proposals(host.db, match), await store.regulars(host.db, match)
        return screens.board(match, contents, *votes, pinged, host.now())

    async def channel_lost(self, db: Reader, match: Match) -> Screen:
        return screens.held(match, await store.followers(db, match.id))

    async def panel(self, request: Request, match: Match) -> tuple[Screen, Scene]:
        return await _standing(request, match)

    def buttons(self, match: Match) -> list[Control]:
        if match.result:
            return [screens.play_again(match)]
        return [controls.VOTE.button(match.id), controls.PING_ME.button(match.id, 1)]


async def record(request: Request, match: Match, serial: int, move: str) -> None:
    """Save a vote. It needs no Confirm, since it can be changed."""
    await actions.vote(request.host, match.id, request.player, move, serial, request.now)


async def _standing(request: Request, match: Match) -> tuple[Screen, Scene]:
    db, player = request.host.db, request.player
    if not is_voting(match):
        return await _waiting(request, match), scene_of(match)
    proposals, own = await store.proposals(db, match), await guesses.standing(db, match, player)
    latest = await moves.latest(db, match)
    text = lines(
        _title(match),
        wording.latest(match, latest),
        screens.tally(proposals),
        Text("✅ Your vote is for **{move}**. You can change it.", move=move_name(own))
        if own
        else wording.goal(match),
        screens.closing(match, proposals, await store.regulars(db, match), request.now),
        small(Text("No voter is named. A tie goes to the earliest proposal.")),
    )
    propose = match_controls.TRY.labelled(Text("Propose a move"))
    follows = any(each.id == player.id for each in await store.followers(db, match.id))
    follow = controls.PING_ME.labelled(Text("Unfollow")) if follows else controls.PING_ME
    tools = [
        propose.button(PanelState.now(VoteTaps.modes[0], match).saved),
        match_controls.LOOK.button(match.id),
        follow.button(match.id, int(not follows)),
        links.from_match(match),
        *await _closing_button(request, match),
    ]
    rows = [screens.backing_buttons(match, proposals), tools]
    return Screen(text, rows=rows, tone=Tone.PLAY), screens.scene(match, proposals, latest)


def _proposing(request: Request, state: PanelState) -> tuple[Screen, Scene]:
    match, line, entry = state.match, state.line, state.entry(request.player)
    back = match_controls.RESUME.labelled(Text("See the votes")).styled(GREY).button(match.id)
    if line.is_whole:  # It is the only legal move.
        only = controls.VOTE_FOR.labelled(move_name(line.moves[0]))
        rows = [[only.button(match.id, match.serial, line.moves[0]), back]]
        return Screen(_title(match), rows=rows, tone=Tone.PLAY), scene_of(match)
    marks = last_move_marks(line.moves[:1] or match.last_moves) + entry.marks
    text = lines(_title(match), entry.so_far, entry.instructions)
    scene = Scene(line.position, marks, Text("Your vote"), match.position.turn)
    return Screen(text, rows=entry.rows([back]), tone=Tone.PLAY), scene


async def _waiting(request: Request, match: Match) -> Screen:
    if place_of(match).problem is None:
        refresh = match_controls.RESUME.labelled(Text("Refresh")).button(match.id)
        return Screen(lines(_title(match), Text("The computer is thinking…")), rows=[[refresh]])
    close = await _closing_button(request, match)
    may_move = await actors.may(request, Power.START, match.place)
    text = lines(
        _title(match),
        Text("It's on hold, since I can't post in its thread. The votes are kept."),
        None if may_move else Text("Ask a moderator to continue it with /crowd."),
    )
    move = [match_controls.CONTINUE.button(match.id)] if may_move else []
    return Screen(text, rows=[[*move, common.HELP.button(), *close]])


async def _closing_button(request: Request, match: Match) -> list[Control]:
    actor = await actors.actor(request, match.place)
    allowed = may_close(match, actor, await store.has_others(request.host.db, match))
    return [controls.CLOSE_CROWD.button(match.id, 0)] if allowed else []


def _title(match: Match) -> Text:
    side = match.challenger
    return heading(
        Text(
            "{disc} The crowd plays {side} in {game}",
            disc=wording.DISC[side],
            side=side.noun,
            game=wording.title(match),
        )
    )
