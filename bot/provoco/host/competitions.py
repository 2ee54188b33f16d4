"""The seam between a match and the tournament or ladder that it belongs to."""

from provoco.core import ladders
from provoco.core.events import Event, Kind, Subject, Topic
from provoco.core.match import Match, Status
from provoco.core.places import place_of
from provoco.core.players import Player
from provoco.core.times import Now
from provoco.host.host import Host
from provoco.store import competitions, outbox
from provoco.store import ladders as stored_ladders
from provoco.store.database import Writer


async def result_changed(db: Writer, before: Match, match: Match, now: Now) -> None:
    """A game has ended, or has been annulled."""
    concerned = {match.competition.subject} if match.competition else set()
    if (ladder_id := match.id_of(Topic.LADDER)) and before.status is Status.PLAYING:
        await _take_off_ladder(db, ladder_id, match, now)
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


async def _take_off_ladder(db: Writer, ladder_id: int, match: Match, now: Now) -> None:
    """Whoever didn't play this game out."""
    side = ladders.dropped_by(match.result) if match.result else None
    if side and await stored_ladders.remove_member(db, ladder_id, match.player(side)):
        notice, game = Event(Kind.TAKEN_OUT, side), Subject(Topic.MATCH, match.id)
        await outbox.add(db, game, notice, now.uptime, urgent=False)
