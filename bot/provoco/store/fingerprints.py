"""What stands in for the user id of someone who was erased."""

import hmac

from provoco.core.players import Player
from provoco.store.database import Reader


async def of(db: Reader, player: Player) -> bytes:
    """A keyed hash: it knows the person again, but matches nothing outside this database."""
    secret = await db.value("SELECT secret FROM host")
    return hmac.digest(secret, str(player.user_id).encode(), "sha256")
