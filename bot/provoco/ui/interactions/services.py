"""What the client lends to every request."""

from dataclasses import dataclass, field
from typing import Protocol, cast

import discord

from provoco.host.computer import Computer
from provoco.host.host import Host
from provoco.ui.delivery.discord_api import DiscordApi
from provoco.ui.delivery.outbox_worker import OutboxWorker
from provoco.ui.interactions.flood_gate import Allowance, FloodGate
from provoco.ui.interactions.latest_clicks import LatestClicks
from provoco.ui.interactions.overload import Overload


@dataclass(frozen=True)
class Services:
    host: Host
    computer: Computer
    api: DiscordApi
    outbox: OutboxWorker
    overload: Overload
    flood_gate: FloodGate = field(default_factory=FloodGate)
    clicks: LatestClicks = field(default_factory=LatestClicks)
    imports: Allowance = field(default_factory=lambda: Allowance(limit=30))
    gifs: Allowance = field(default_factory=Allowance)
    reviews: Allowance = field(default_factory=Allowance)
    downloads: Allowance = field(default_factory=Allowance)
    shares: Allowance = field(default_factory=lambda: Allowance(limit=10))
    selftests: Allowance = field(default_factory=Allowance)
    """By server, where the others are by person."""


class HasServices(Protocol):
    services: Services


def services_of(interaction: discord.Interaction) -> Services:
    return cast(HasServices, interaction.client).services
