"""The handler of a post about a match gets the match as it stands now."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from provoco.base.rules.posts import Post
from provoco.chat.delivery.deliverers import Deliverer, Delivery, delivers
from provoco.match.actions import receipts
from provoco.match.actions.receipts import Receipt
from provoco.match.rules.match import Match
from provoco.match.rules.post_kinds import MATCH
from provoco.match.store import matches

AnyPost = TypeVar("AnyPost", bound=Post)
Handler = Callable[[Delivery[AnyPost], Match], Awaitable[Receipt | None]]


def delivers_for_match(*kinds: type[AnyPost]) -> Callable[[Handler[AnyPost]], Deliverer]:
    def decorate(handle: Handler[AnyPost]) -> Deliverer:
        async def deliver(delivery: Delivery[AnyPost]) -> None:
            match = await matches.get(delivery.db, delivery.entry.subject.id)
            if receipt := await handle(delivery, match):
                await receipts.done_for(delivery.host, delivery.entry, match, receipt)

        return delivers(MATCH, *kinds)(deliver)

    return decorate
