"""A digest of the slash commands as Discord was last told of them."""

from provoco.store.database import Reader, Writer


async def synced(db: Reader) -> str:
    return str(await db.value("SELECT commands FROM host"))


async def set_synced(db: Writer, digest: str) -> None:
    await db.run("UPDATE host SET commands = ?", digest)
