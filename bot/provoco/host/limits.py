"""Limits on what one person may do again and again. Erasing oneself resets none."""

from provoco.core.deeds import MOST_STARTS, MOST_WITHDRAWN, Deed, Server
from provoco.core.events import Subject
from provoco.core.players import Player
from provoco.core.powers import Actor, Power
from provoco.core.times import in_words
from provoco.host.host import Host
from provoco.store import deeds
from provoco.store.database import Reader, Writer
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


async def count_start(db: Writer, actor: Actor, guild_id: int, wall: float) -> None:
    """Of a tournament, a ladder or the crowd's game. Refuses one that they may not make."""
    actor.require(Power.START)
    await count_join(db, actor, guild_id, wall)


async def count_join(db: Writer, actor: Actor, guild_id: int, wall: float) -> None:
    """Of a ladder. It starts games, so it shares the day's limit on starting things."""
    if actor.may(Power.START_WITHOUT_LIMIT):
        return
    start = Deed.STARTED, Server(guild_id), wall, actor.player
    earlier = await deeds.counting(db, *start)
    if len(earlier) >= MOST_STARTS:
        raise Refusal(
            Text(
                "You can start something or join a ladder {limit} times a day. "
                "Try again in {time}.",
                limit=MOST_STARTS,
                time=in_words(earlier[0] - wall),
            )
        )
    await deeds.add(db, *start)


async def require_few_withdrawn(db: Reader, player: Player, guild_id: int, wall: float) -> None:
    withdrawn = await deeds.counting(db, Deed.WITHDREW, Server(guild_id), wall, player)
    if len(withdrawn) >= MOST_WITHDRAWN:
        raise Refusal(
            Text(
                "You've withdrawn {limit} challenges in a day, the limit. "
                "You can make another in {time}.",
                limit=MOST_WITHDRAWN,
                time=in_words(withdrawn[-MOST_WITHDRAWN] - wall),
            )
        )


async def require_not_removed(
    db: Reader, competition: Subject, player: Player, wall: float
) -> None:
    if until := await deeds.counting(db, Deed.WAS_REMOVED, competition, wall, player):
        raise Refusal(
            Text(
                "A moderator removed you, so you can't join for another {time}. "
                "They can let you back sooner.",
                time=in_words(until[-1] - wall),
            )
        )


async def lift_removal(host: Host, competition: Subject, player: Player, actor: Actor) -> None:
    actor.require(Power.LIFT_REMOVAL)
    async with host.transaction() as db:
        await deeds.remove(db, Deed.WAS_REMOVED, competition, player)
