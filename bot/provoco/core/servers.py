"""What a server's moderators have chosen."""

from dataclasses import dataclass

from provoco.core.clocks import DEFAULT_CLOCK


@dataclass(frozen=True, slots=True)
class ServerSettings:
    threads: bool = True
    clock: str = DEFAULT_CLOCK
