"""Plays a move, and shows its player what comes next."""

from provoco.chat.requests.request import Request
from provoco.chat.screens.markdown import bold, lines, sentences
from provoco.chat.screens.screen import Screen
from provoco.match.actions import play
from provoco.match.panels import daily_round, game_panel
from provoco.match.panels.still_away import END_VACATION, still_away
from provoco.match.rules.match import Excerpt, Match
from provoco.match.screens import controls, wording
from provoco.match.store import matches, moves
from provoco_engine.moves import in_words
from provoco_engine.text import Text


async def play_and_show(request: Request, match: Match, text: str, then_next: bool = False) -> None:
    db = request.host.db
    after = await play.move(request.host, match.id, request.player, text, match.serial, request.now)
    if not after.kind.is_watched:
        await game_panel.show_game(request, after)
        return
    away, again = await still_away(request), after.waits_for(request.player)
    reply = await moves.latest(db, after) if again else None
    news = lines(_played(match, text, after, reply), away)
    own = [controls.MOVE.button(after.id)] if again else game_panel.waiting_buttons(request, after)
    next_game = await daily_round.next_game_button(request, besides=after.id)
    rows = [[*next_game, *own, *([END_VACATION] if away else [])]]
    await request.go_below_posts(after.subject, after.place, meanwhile=Screen(news, rows=rows))
    left = await daily_round.games_left(request)
    if left and then_next and not after.result:
        following = await matches.get(db, after.id if after.id in left else left[0])
        up_next = Text("**Now: {game}.**", game=wording.title(following))
        note = news if following.id == after.id else lines(news, up_next)
        await game_panel.show_game(request, following, note)
    else:
        # Nobody should be told to walk away from a live game.
        is_live = after.clock.control.is_live and not after.result
        ending = None if left or is_live else await daily_round.ending(request)
        await request.show(Screen(lines(news, ending), rows=rows))


def _played(before: Match, move: str, after: Match, reply: Excerpt | None) -> Text:
    """`reply` is the move that has handed the turn straight back."""
    action = in_words(before.position, move, Text("You"))
    played = Text("Played. {action} in {game}.", action=action, game=wording.link(after))
    if reply:
        return lines(
            played, sentences(wording.latest(after, reply), bold(Text("It's your move again.")))
        )
    return lines(played, wording.verdict(after) if after.result else None)
