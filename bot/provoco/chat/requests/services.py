"""What the client lends to every request."""

from dataclasses import dataclass, field
from typing import Protocol, cast

import discord

from provoco.base.runtime.host import Host
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.delivery.outbox_worker import OutboxWorker
from provoco.chat.requests.latest_clicks import LatestClicks
from provoco.chat.requests.overload import Overload
from provoco.chat.requests.rate_limiter import RateLimiter


@dataclass(frozen=True)
class Services:
    host: Host
    api: DiscordApi
    outbox: OutboxWorker
    overload: Overload
    limiter: RateLimiter = field(default_factory=RateLimiter)
    clicks: LatestClicks = field(default_factory=LatestClicks)


class HasServices(Protocol):
    services: Services


def services_of(interaction: discord.Interaction) -> Services:
    return cast(HasServices, interaction.client).services
