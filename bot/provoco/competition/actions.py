"""What every competition does: keep a card, post news, and keep people out."""

from collections.abc import Awaitable, Callable, Sequence

from provoco.base.rules.counted_actions import CountedAction
from provoco.base.rules.hooks import Hook
from provoco.base.rules.players import Player
from provoco.base.rules.posts import Post, Subject
from provoco.base.rules.powers import Actor, Power
from provoco.base.rules.times import Now, in_words
from provoco.base.runtime.host import Host
from provoco.base.store import counted_actions, outbox
from provoco.base.store.database import Reader, Writer
from provoco.competition import store
from provoco.match.rules.competition import Competition
from provoco.match.rules.match import Match
from provoco.match.rules.post_kinds import Card, CheckChannel, Refresh
from provoco.match.store import competitions
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

ENTRANTS: Hook[Callable[[Reader, Match], Awaitable[Sequence[Player]]]] = Hook()
"""Gives the people who have a stake in a game, besides its players."""


async def changed(db: Writer, competition: Competition, now: Now) -> None:
    """Make the competition's job due now, and queue a refresh of its card."""
    await store.set_due(db, competition)
    await tell(db, competition, Refresh(chore=True), now)


async def tell(db: Writer, competition: Competition, post: Post, now: Now) -> None:
    place = await competitions.place(db, competition)
    assert place is not None
    urgent = isinstance(post, Card)
    await outbox.add(db, competition.subject, place.guild_id, post, now.uptime, urgent)


async def keep_cards_open(host: Host, guild_id: int, is_archived: Callable[[int], bool]) -> None:
    for competition, thread_id in (await store.threads(host.db, guild_id)).items():
        if is_archived(thread_id):
            async with host.transaction() as db:
                await tell(db, competition, CheckChannel(), host.now())


async def refresh_cards(db: Writer, guild_id: int, now: Now) -> None:
    for competition in await store.unfinished(db, guild_id):
        await changed(db, competition, now)


async def move(host: Host, competition: Competition, channel_id: int) -> None:
    async with host.transaction() as db:
        await store.move(db, competition, channel_id)
        await store.set_due(db, competition)


async def card_posted(host: Host, competition: Competition, channel_id: int, card_id: int) -> None:
    async with host.transaction() as db:
        await store.set_card(db, competition, channel_id, card_id)


async def removed_until(db: Reader, competition: Subject, player: Player, wall: float) -> float:
    """The date until which a moderator keeps them out, or 0."""
    removal = CountedAction.WAS_REMOVED, competition, wall, player
    return max(await counted_actions.expiry_dates(db, *removal), default=0)


async def require_not_removed(
    db: Reader, competition: Subject, player: Player, wall: float
) -> None:
    if until := await removed_until(db, competition, player, wall):
        raise Refusal(
            Text(
                "A moderator removed you, so you can't join for another {time}. "
                "They can let you back sooner.",
                time=in_words(until - wall),
            )
        )


async def lift_removal(host: Host, competition: Subject, player: Player, actor: Actor) -> None:
    actor.require(Power.LIFT_REMOVAL)
    async with host.transaction() as db:
        await counted_actions.remove(db, CountedAction.WAS_REMOVED, competition, player)
