"""The seam between a match and the tournament or ladder that it belongs to."""

from provoco.core import ladders
from provoco.core.deeds import Deed
from provoco.core.events import Event, Kind, Subject, Topic
from provoco.core.match import Ending, Match, Status
from provoco.core.places import place_of
from provoco.core.players import Player
from provoco.core.times import Now
from provoco.host import limits
from provoco.host.host import Host
from provoco.store import competitions, deeds, outbox
from provoco.store import ladders as stored_ladders
from provoco.store.database import Writer
from provoco_engine import Side


async def result_changed(db: Writer, before: Match, match: Match, now: Now) -> None:
    """A game has ended, or has been annulled."""
    concerned = {match.competition.subject} if match.competition else set()
    if (ladder_id := match.id_of(Topic.LADDER)) and before.status is Status.PLAYING:
        await _rest_or_drop(db, ladder_id, match, now)
    if match.rated:  # A ladder is in order of rating, whichever game changed that.
        on_server = await stored_ladders.open_on_server(db, place_of(match).guild_id)
        if ladder := on_server.get(match.position.variant.name):
            concerned.add(ladder.competition.subject)
    for competition in concerned:
        await changed(db, competition, now)


async def changed(db: Writer, competition: Subject, now: Now) -> None:
    """Have it advanced, and its card brought up to date."""
    await competitions.set_due(db, competition)
    if competition.topic is not Topic.TOURNAMENT:  # Advancing one does that anyway.
        await tell(db, competition, Event(Kind.REFRESH, chore=True), now)


async def availability_changed(db: Writer, player: Player) -> None:
    """They, or those who were waiting for them, may now be paired."""
    for ladder in await stored_ladders.of_player(db, player):
        await competitions.set_due(db, ladder.competition.subject)


async def tell(db: Writer, competition: Subject, event: Event, now: Now) -> None:
    await outbox.add(db, competition, event, now.uptime, urgent=event.kind is Kind.CARD)


async def call_the_roll(db: Writer, competition: Subject, now: Now) -> None:
    """Its new games open once this is done."""
    await tell(db, competition, Event(Kind.ROLL_CALL), now)


async def card_posted(host: Host, competition: Subject, channel_id: int, card_id: int) -> None:
    async with host.transaction() as db:
        await competitions.set_card(db, competition, channel_id, card_id)


async def rest(db: Writer, ladder_id: int, player: Player, seconds: float, now: Now) -> None:
    """Give a member no game for so long, or for as long as a cancelled one still counts."""
    ladder = Subject(Topic.LADDER, ladder_id)
    wait = max(seconds, await limits.seconds_left(db, Deed.CANCELLED, ladder, player, now.wall))
    await stored_ladders.set_free_at(db, ladder_id, player, now.uptime + wait)


async def _rest_or_drop(db: Writer, ladder_id: int, match: Match, now: Now) -> None:
    result = match.result
    assert result is not None
    if result.ending is Ending.CANCELLED and result.cancelled_by:
        canceller = match.player(result.cancelled_by)
        await deeds.add(db, Deed.CANCELLED, Subject(Topic.LADDER, ladder_id), now.wall, canceller)
    for side in Side:
        player = match.player(side)
        if side is ladders.dropped_by(result):
            if await stored_ladders.remove_member(db, ladder_id, player):
                await stored_ladders.add_dropout(db, ladder_id, player)
                notice, game = Event(Kind.TAKEN_OUT, side), Subject(Topic.MATCH, match.id)
                await outbox.add(db, game, notice, now.uptime, urgent=False)
        elif not result.cancelled_by:  # Whoever was stood up keeps their place in the queue.
            await rest(db, ladder_id, player, ladders.REST, now)
