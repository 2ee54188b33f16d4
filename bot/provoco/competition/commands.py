"""The list of a competition's games."""

from itertools import islice

from provoco.chat.requests import members
from provoco.chat.requests.request import Request
from provoco.chat.requests.router import handles
from provoco.chat.screens import common
from provoco.chat.screens.markdown import bullet, heading, lines
from provoco.chat.screens.paging import PAGE_SIZE, page_of
from provoco.chat.screens.screen import Screen, Tone
from provoco.competition import controls
from provoco.competition.hooks import BACK_BUTTON
from provoco.match.panels import access
from provoco.match.screens import game_lists
from provoco.match.screens.game_lists import game_picker
from provoco.match.store import competitions, matches
from provoco.match.store.match_rows import COMPETITIONS
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


@handles(controls.COMPETITION_GAMES)
async def list_competition(request: Request, topic: str, competition_id: int, page: int) -> None:
    db = request.host.db
    competition = {kind.topic: kind for kind in db.hooks[COMPETITIONS]}[topic](competition_id)
    place = await competitions.place(db, competition)
    places = await matches.places_in_competition(db, competition)
    visible = await access.watchable(request, places)
    first = list(islice(visible, (page + 1) * PAGE_SIZE + 1))  # There may be thousands.
    if not (first or (place and members.can_view(request, place))):
        raise Refusal(Text("I can't show those games here. Try /watch on their server."))
    ids, buttons = page_of(
        first,
        page,
        lambda label, to: controls.COMPETITION_GAMES.labelled(label).button(
            topic, competition_id, to
        ),
    )
    shown = await matches.with_ids(db, ids)
    entries = [bullet(game_lists.entry(match)) for match in shown]
    ways_back = [await button(request, competition) for button in db.hooks[BACK_BUTTON]]
    back = next(filter(None, ways_back), common.HELP.button())
    none = Text("There are none that you can see.") if places else Text("None has started yet.")
    text = lines(heading(Text("Games")), *entries or [none])
    await request.show(Screen(text, rows=[[*buttons, back], game_picker(shown)], tone=Tone.LOOK))
