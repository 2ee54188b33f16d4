"""A digest of the slash commands as Discord was last told of them."""

from provoco.store.database import Session


async def synced(db: Session) -> str:
    return str(await db.value("SELECT commands FROM host"))


async def set_synced(db: Session, digest: str) -> None:
    await db.run("UPDATE host SET commands = ?", digest)
