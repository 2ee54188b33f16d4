"""Limits on what one person may do again and again. Erasing oneself resets none."""

from provoco.base.rules.counted_actions import MOST_STARTS, CountedAction, Server
from provoco.base.rules.powers import Actor, Power
from provoco.base.rules.times import in_words
from provoco.base.store import counted_actions
from provoco.base.store.database import Writer
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


async def count_start(db: Writer, actor: Actor, guild_id: int, wall: float) -> None:
    """Count starting something for the whole server, or refuse an actor who may not."""
    actor.require(Power.START)
    await count_join(db, actor, guild_id, wall)


async def count_join(db: Writer, actor: Actor, guild_id: int, wall: float) -> None:
    """Count joining something that starts games by itself, such as a ladder.

    Joining and starting share one daily limit.
    """
    if actor.may(Power.START_WITHOUT_LIMIT):
        return
    start = CountedAction.STARTED, Server(guild_id), wall, actor.player
    earlier = await counted_actions.expiry_dates(db, *start)
    if len(earlier) >= MOST_STARTS:
        raise Refusal(
            Text(
                "You can start something or join a ladder {limit} times a day. "
                "Try again in {time}.",
                limit=MOST_STARTS,
                time=in_words(earlier[0] - wall),
            )
        )
    await counted_actions.add(db, *start)
