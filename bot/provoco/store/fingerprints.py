"""What stands in for the user id of someone who was erased."""

import hmac

from provoco.core.players import Player
from provoco.store.database import Reader


async def of(db: Reader, *people: Player) -> bytes:
    """A keyed hash: it knows a person or a pair again, but matches nothing elsewhere."""
    secret = await db.value("SELECT secret FROM host")
    user_ids = " ".join(sorted(str(each.user_id) for each in people))
    return hmac.digest(secret, user_ids.encode(), "sha256")
