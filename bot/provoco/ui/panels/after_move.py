"""Plays a move, and shows its player what comes next."""

from provoco.core.match import Match
from provoco.host import play
from provoco.store import matches
from provoco.ui.interactions.request import Request
from provoco.ui.interactions.still_away import END_VACATION, still_away
from provoco.ui.messages import controls, wording
from provoco.ui.messages.markdown import bold, lines, sentences
from provoco.ui.messages.screen import Screen
from provoco.ui.panels import game_panel
from provoco_engine.moves import in_words
from provoco_engine.text import Text


async def play_and_show(request: Request, match: Match, text: str, then_next: bool = False) -> None:
    after = await play.move(request.host, match.id, request.player, text, match.serial, request.now)
    if after.is_practice:
        await game_panel.show_game(request, after)
        return
    deed = in_words(match.position, text, Text("You"))
    played = Text("Played. {deed} in {game}.", deed=deed, game=wording.link(after))
    sequel = wording.verdict(after) if after.result else None
    if after.waits_for(request.player):
        sequel = sentences(
            wording.move_lines(after, after.latest)[-1], bold(Text("It's your move again."))
        )
    away = await still_away(request)
    news, again = lines(played, sequel, away), after.waits_for(request.player)
    waiting = await matches.waiting_for(request.host.db, request.player) if then_next else []
    if waiting and not after.result:
        following = await matches.get(request.host.db, after.id if again else waiting[0])
        await game_panel.show_game(request, following, news)
        return
    buttons = [controls.MOVE.button(after.id)] if again else game_panel.plan_button(request, after)
    next_game = await game_panel.next_game_button(request, besides=after.id)
    come_back = [END_VACATION] if away else []
    await request.show(Screen(news, rows=[[*next_game, *buttons, *come_back]]))
