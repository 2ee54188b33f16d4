"""The handlers of posts."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from provoco.base.rules.posts import Post
from provoco.base.runtime.host import Host
from provoco.base.store.database import Reader
from provoco.base.store.outbox import OutboxEntry
from provoco.chat.delivery.discord_api import DiscordApi

AnyPost = TypeVar("AnyPost", bound=Post, covariant=True)
Chore = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Delivery(Generic[AnyPost]):
    """One attempt at a post. Unless its handler raises, the post then leaves the outbox."""

    api: DiscordApi
    entry: OutboxEntry[AnyPost]
    do_when_idle: Callable[[Chore], None]
    """Queues tidying that isn't worth storing, and that a restart may lose."""

    @property
    def post(self) -> AnyPost:
        return self.entry.post

    @property
    def nonce(self) -> str:
        return self.entry.nonce

    @property
    def host(self) -> Host:
        return self.api.host

    @property
    def db(self) -> Reader:
        return self.api.host.db


class Deliverer(NamedTuple):
    topic: str
    kinds: Sequence[type[Post]]
    handle: Callable[[Delivery[Any]], Awaitable[None]]


def delivers(
    topic: str, *kinds: type[AnyPost]
) -> Callable[[Callable[[Delivery[AnyPost]], Awaitable[None]]], Deliverer]:
    return lambda handle: Deliverer(topic, kinds, handle)
