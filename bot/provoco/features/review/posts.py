"""Adds to a game's result a sentence on where it turned."""

from contextlib import suppress

from provoco.base.rules.players import COMPUTER
from provoco.base.rules.times import MINUTE, age
from provoco.base.runtime.workers import Busy, Crashed
from provoco.base.store.database import Reader
from provoco.chat.delivery.deliverers import Delivery
from provoco.features.review import actions, screens, store
from provoco.features.review.post_kinds import FindTheTurn
from provoco.features.review.rules.story import story_of
from provoco.match.posts.for_match import delivers_for_match
from provoco.match.rules.fair_play import equivalent_positions
from provoco.match.rules.match import Match
from provoco.match.store import live_positions, moves
from provoco_engine.text import Text

LONGEST_WAIT = MINUTE  # After that there is a backlog, and the replays behind it matter more.


@delivers_for_match(FindTheTurn)
async def find_the_turn(delivery: Delivery[FindTheTurn], match: Match) -> None:
    is_fresh = age(match.active_at, delivery.host.now().wall) < LONGEST_WAIT
    if is_fresh and not await store.find(delivery.db, match.id):
        with suppress(Busy, Crashed):  # Review will try again.
            await actions.review(delivery.host, match, COMPUTER)


async def result_line(db: Reader, match: Match) -> Text | None:
    if not (actions.result_tells_the_turn(match) and (opinions := await store.find(db, match.id))):
        return None
    story = story_of(match, opinions, await moves.texts(db, match))
    if turn := story.turn:  # It would be advice to anyone who is playing that position.
        for each in await moves.between(db, match.id, turn.number - 1, turn.number):
            texts = equivalent_positions(match.position.with_text(each.position))
            if await live_positions.anywhere(db, match.position.variant.name, texts):
                return None
    return screens.where_it_turned(match, story, opinions[-1])
