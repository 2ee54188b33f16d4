"""The panels of the crowd's game: how the vote stands, and proposing a move."""

from provoco.core.crowd import CrowdGame, is_voting, may_close
from provoco.core.lines import Line
from provoco.core.posted import Match, place_of
from provoco.core.powers import Power
from provoco.host import crowd
from provoco.host.host import Host
from provoco.render.scene import Scene
from provoco.store import crowds, guesses, moves
from provoco.store.database import Reader
from provoco.ui.interactions import actors
from provoco.ui.interactions.request import Request
from provoco.ui.messages import controls, crowd_boards, wording
from provoco.ui.messages.actions import Control
from provoco.ui.messages.board_text import BoardContents
from provoco.ui.messages.extras import Presenter
from provoco.ui.messages.markdown import heading, lines, small
from provoco.ui.messages.scenes import last_move_marks, scene_of
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.panels import game_panel, lesson_links
from provoco.ui.panels.game_taps import GameTaps
from provoco.ui.panels.panel_state import PanelState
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
        pinged = await crowds.followers(host.db, match.id)
        if match.result:
            return crowd_boards.result(match, contents, pinged)
        votes = await crowds.proposals(host.db, match), await crowds.regulars(host.db, match)
        return crowd_boards.board(match, contents, *votes, pinged, host.now())

    async def channel_lost(self, db: Reader, match: Match) -> Screen:
        return crowd_boards.held(match, await crowds.followers(db, match.id))

    async def panel(self, request: Request, match: Match) -> tuple[Screen, Scene]:
        return await _standing(request, match)

    def buttons(self, match: Match) -> list[Control]:
        if match.result:
            return [crowd_boards.play_again(match)]
        return [controls.VOTE.button(match.id), controls.PING_ME.button(match.id, 1)]


async def record(request: Request, match: Match, serial: int, move: str) -> None:
    """A vote needs no Confirm, since it can be changed."""
    await crowd.vote(request.host, match.id, request.player, move, serial, request.now)


async def _standing(request: Request, match: Match) -> tuple[Screen, Scene]:
    db, player = request.host.db, request.player
    if not is_voting(match):
        return await _waiting(request, match), scene_of(match)
    proposals, own = await crowds.proposals(db, match), await guesses.standing(db, match, player)
    latest = await moves.latest(db, match)
    text = lines(
        _title(match),
        wording.latest(match, latest),
        crowd_boards.tally(proposals),
        Text("✅ Your vote is for **{move}**. You can change it.", move=move_name(own))
        if own
        else wording.goal(match),
        crowd_boards.closing(match, proposals, await crowds.regulars(db, match), request.now),
        small(Text("No voter is named. A tie goes to the earliest proposal.")),
    )
    propose = controls.TRY.labelled(Text("Propose a move"))
    follows = any(each.id == player.id for each in await crowds.followers(db, match.id))
    follow = controls.PING_ME.labelled(Text("Unfollow")) if follows else controls.PING_ME
    tools = [
        propose.button(PanelState.now(VoteTaps.modes[0], match).saved),
        controls.LOOK.button(match.id),
        follow.button(match.id, int(not follows)),
        lesson_links.from_match(match),
        *await _closing_button(request, match),
    ]
    rows = [crowd_boards.backing_buttons(match, proposals), tools]
    return Screen(text, rows=rows, tone=Tone.PLAY), crowd_boards.scene(match, proposals, latest)


def _proposing(request: Request, state: PanelState) -> tuple[Screen, Scene]:
    match, line, entry = state.match, state.line, state.entry(request.player)
    back = controls.RESUME.labelled(Text("See the votes")).styled(controls.GREY).button(match.id)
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
        refresh = controls.RESUME.labelled(Text("Refresh")).button(match.id)
        return Screen(lines(_title(match), Text("The computer is thinking…")), rows=[[refresh]])
    close = await _closing_button(request, match)
    may_move = await actors.may(request, Power.START, match.place)
    text = lines(
        _title(match),
        Text("It's on hold, since I can't post in its thread. The votes are kept."),
        None if may_move else Text("Ask a moderator to continue it with /crowd."),
    )
    move = [controls.CONTINUE.button(match.id)] if may_move else []
    return Screen(text, rows=[[*move, controls.HELP.button(), *close]])


async def _closing_button(request: Request, match: Match) -> list[Control]:
    actor = await actors.actor(request, match.place)
    allowed = may_close(match, actor, await crowds.has_others(request.host.db, match))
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
