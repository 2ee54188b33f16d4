"""The rule that nobody's id and name stay once nothing else about them is stored.

It is read from the schema's foreign keys and applied as each transaction ends, so it covers every
table and every way of deleting a row.
"""

import sqlite3
from collections.abc import Iterator

_REFERENCES = """
    SELECT each.name, key."from"
    FROM sqlite_schema AS each, pragma_foreign_key_list(each.name) AS key
    WHERE each.type = 'table' AND key."table" = 'players' AND key.on_delete != 'CASCADE'
"""


class UnusedPlayers:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._to_check: set[int | None] = set()
        references = connection.execute(_REFERENCES).fetchall()
        uses = " UNION ALL ".join(
            f"SELECT 1 FROM {table} WHERE {column} = ?1" for table, column in references
        )
        self._drop = (
            "DELETE FROM players WHERE id = ?1 AND id > 0 AND settings = '{}'"
            f" AND NOT EXISTS ({uses})"
        )
        connection.create_function("check_later", 1, self._to_check.add)
        self._watch("INSERT ON players", "new.id")
        self._watch("UPDATE OF settings ON players", "new.id")
        for table, column in references:
            self._watch(f"DELETE ON {table}", f"old.{column}")
            self._watch(f"UPDATE OF {column} ON {table}", f"old.{column}")

    def deletions(self) -> Iterator[tuple[str, int | None]]:
        """A statement and its value, for each player whom this transaction may have left unused."""
        while self._to_check:
            yield self._drop, self._to_check.pop()

    def _watch(self, change: str, player_id: str) -> None:
        self._connection.execute(
            f'CREATE TEMP TRIGGER "{change}, {player_id}" AFTER {change}'
            f" BEGIN SELECT check_later({player_id}); END"
        )
