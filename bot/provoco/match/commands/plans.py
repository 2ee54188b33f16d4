"""Conditional moves."""

from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens.controls import Control, SelectOption
from provoco.chat.screens.markdown import bold, bullet, heading, lines, small
from provoco.chat.screens.screen import Screen, Tone
from provoco.match.actions import play
from provoco.match.panels import access, daily_round, game_panel
from provoco.match.panels.game_panel import following_the_game
from provoco.match.panels.panel_state import PanelState
from provoco.match.panels.still_away import still_away
from provoco.match.rules import plans
from provoco.match.rules.match import Match
from provoco.match.rules.state import Plan
from provoco.match.screens import controls, wording
from provoco.match.screens.entry_ids import EntryId, Mode
from provoco_engine.moves import move_name
from provoco_engine.text import Joined, Pattern, Text
from provoco_engine.words import all_of


@handles(controls.PLAN)
async def start_planning(request: Request, match_id: int) -> None:
    match = await access.find(request, match_id)
    if match.acting_side(request.player) is match.position.turn:
        await game_panel.show_game(request, match, bold(Text("It's your move now.")))
    else:
        await game_panel.show_state(request, PanelState.now(Mode.PLANNING, match))


@handles(controls.SAVE_PLAN)
async def save(request: Request, saved: EntryId) -> None:
    late = Text("**The game has moved on, so nothing new was saved.** Here is the new position.")
    async with following_the_game(request, late):
        state = await PanelState.load(request, saved)
        match, line = state.match, state.line.moves
        match = await play.add_plan(
            request.host, match.id, request.player, line, match.serial, request.now
        )
        gone = [
            Pattern("`{moves}`", moves=_entry(match, plan))
            for plan in plans.replaced(state.match, match)
        ]
        note = None
        if gone:
            note = Text(
                "**This plan replaces {plans}.** A move can have only one reply.",
                plans=all_of(gone),
            )
        await request.show(await _listing(request, match, note))


@handles(controls.PLAY_AND_PLAN)
async def play_and_plan(request: Request, saved: EntryId) -> None:
    late = Text("**The game has moved on, so nothing new was played.** Here is the new position.")
    async with following_the_game(request, late):
        state = await PanelState.load(request, saved)
        match, (first, *rest) = state.match, state.line.moves
        match = await play.move_and_plan(
            request.host, match.id, request.player, first, rest, match.serial, request.now
        )
        played = wording.move_line(state.at + 1, first, state.line.base)
        note = lines(Text("**Played.** {move}", move=played), await still_away(request))
        await request.go_below_posts(match.subject, match.place, meanwhile=Screen(note))
        if plans.of(match, request.player):
            await request.show(await _listing(request, match, note))
        else:
            answered = Text("The game went on at once, so no plan is left.")
            await game_panel.show_game(request, match, lines(note, answered))


@handles(controls.PLANS)
async def show_plans(request: Request, match_id: int) -> None:
    await request.show(await _listing(request, await access.find(request, match_id)))


@handles(controls.DELETE_PLAN)
async def delete(request: Request, match_id: int) -> None:
    await access.find(request, match_id)
    try:
        await play.remove_plan(request.host, match_id, request.player, request.picked, request.now)
        note = Text("Deleted.")
    except plans.NoSuchPlan as refusal:
        note = refusal.text
    await request.show(await _listing(request, await access.find(request, match_id), note))


def _entry(match: Match, plan: Plan) -> Text:
    numbered = enumerate(plan.moves, match.moves_played + 1)
    return Joined(" ", (Pattern("{n}.{move}", n=n, move=move_name(move)) for n, move in numbered))


async def _listing(request: Request, match: Match, note: Text | None = None) -> Screen:
    entries = {plans.key(plan): _entry(match, plan) for plan in plans.of(match, request.player)}
    text = lines(
        note,
        heading(Text("Your plans in {game}", game=wording.title(match))),
        *(bullet(Pattern("`{moves}`", moves=entry)) for entry in entries.values()),
        small(Text("Only you can see these. They are dropped if the game goes another way."))
        if entries
        else Text("You have none. Press Plan replies to make one."),
    )
    options = [SelectOption(label=entry, value=key) for key, entry in entries.items()]
    delete_one: list[Control] = [controls.DELETE_PLAN.select(options, match.id)] if options else []
    next_game = await daily_round.next_game_button(request, besides=match.id)
    buttons = [each.button(match.id) for each in (controls.PLAN, controls.LOOK)]
    return Screen(text, rows=[delete_one, [*next_game, *buttons]], tone=Tone.LOOK)
