"""The `players` table."""

import hmac
import json
from collections.abc import Sequence
from typing import Any

from provoco.base.rules.players import GUEST_ID, Player, Settings
from provoco.base.store.database import Reader, Writer
from provoco.base.store.settings import read_settings, write_settings
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

FIELDS = ("id", "user_id", "name", "settings")
COLUMNS = ", ".join(FIELDS)


def from_values(id: int, user_id: int | None, name: str, settings: Any) -> Player:
    return Player(id, user_id, name, read_settings(Settings, settings))


def recognise(db: Reader, person: Player) -> Player:
    """The stored player with this person's user id and present name, or the guest as given."""
    row = db.one_now("SELECT id, settings FROM players WHERE user_id = ?", person.user_id)
    return from_values(row["id"], person.user_id, person.name, row["settings"]) if row else person


def with_user_id(db: Reader, user_id: int) -> Player | None:
    row = db.one_now(f"SELECT {COLUMNS} FROM players WHERE user_id = ?", user_id)
    return from_values(*row) if row else None


async def enrol(db: Writer, person: Player) -> Player:
    """Store a guest, or bring a player's name up to date."""
    player = recognise(db, person)
    if player.id != GUEST_ID:
        await rename(db, player)
        return player
    [row] = await db.all(
        f"INSERT INTO players (user_id, name) VALUES (?, ?) RETURNING {COLUMNS}",
        person.user_id,
        person.name,
    )
    return from_values(*row)


async def rename(db: Writer, player: Player) -> None:
    sql = "UPDATE players SET name = ? WHERE id = ? AND user_id IS NOT NULL"
    await db.run(sql, player.name, player.id)


async def get(db: Reader, player_id: int) -> Player:
    [row] = await db.all(f"SELECT {COLUMNS} FROM players WHERE id = ?", player_id)
    return from_values(*row)


async def people(db: Reader, player_ids: Sequence[int]) -> list[Player]:
    listed = "id IN (SELECT value FROM json_each(?)) AND user_id IS NOT NULL"
    rows = await db.all(f"SELECT {COLUMNS} FROM players WHERE {listed}", json.dumps(player_ids))
    return [from_values(*row) for row in rows]


async def get_person(db: Reader, player_id: int) -> Player:
    """Refuses an erased player, or an old panel with their name would still list their games."""
    sql = f"SELECT {COLUMNS} FROM players WHERE id = ? AND user_id IS NOT NULL"
    row = await db.one(sql, player_id)
    if row is None:
        raise Refusal(Text("That player's data has been erased. Use /games to start afresh."))
    return from_values(*row)


async def save_settings(db: Writer, player: Player) -> None:
    sql = "UPDATE players SET settings = ? WHERE id = ?"
    await db.run(sql, write_settings(player.settings), player.id)


async def last_language(db: Reader, player: Player) -> str | None:
    """What their Discord was last set to: empty if it was never seen, and None for a guest."""
    language: str | None = await db.value("SELECT language FROM players WHERE id = ?", player.id)
    return language


async def save_last_language(db: Writer, player: Player, language: str) -> None:
    await db.run("UPDATE players SET language = ? WHERE id = ?", language, player.id)


async def fingerprint(db: Reader, *people: Player) -> bytes:
    """A keyed hash that recognises a person or a pair, and matches nothing outside this bot."""
    secret = await db.value("SELECT secret FROM host")
    user_ids = " ".join(sorted(str(each.user_id) for each in people))
    return hmac.digest(secret, user_ids.encode(), "sha256")
