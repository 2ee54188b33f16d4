"""The `tournaments` and `entrants` tables. A game's result is read from its match."""

import json
from dataclasses import asdict, replace

from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.base.store import counted_actions, players
from provoco.base.store.database import Queue, Reader, Writer
from provoco.base.store.schedules import Schedule, by_date
from provoco.competition import store as competition_store
from provoco.features.tournament.rules.round_robin import Pairing
from provoco.features.tournament.rules.tournaments import (
    CalledOff,
    Stage,
    Tournament,
    TournamentCompetition,
)
from provoco.match.rules.clocks import TimeControl
from provoco.match.rules.match import Match
from provoco.match.store import competitions
from provoco.match.store.match_rows import result_from
from provoco_engine import start
from provoco_engine.errors import Refusal
from provoco_engine.text import Text

START_DATES = Schedule(
    by_date, "tournaments", column="coalesce(starts_at, lapses_at)", only="stage = 'open'"
)


async def get(db: Reader, tournament_id: int) -> Tournament:
    row = await db.one("SELECT * FROM tournaments WHERE id = ?", tournament_id)
    if row is None:
        raise Refusal(Text("I can't find that tournament. Use /tournament to see this server's."))
    entrants = await db.all(
        f"SELECT {players.COLUMNS}, withdrawn FROM entrants JOIN players ON id = player_id"
        " WHERE tournament_id = ? ORDER BY seat",
        tournament_id,
    )
    games = await db.all(
        "SELECT id, ending, winner, cancelled_by, moves_played"
        " FROM matches WHERE tournament_id = ?",
        tournament_id,
    )
    so_far = {game["id"]: (result_from(game), game["moves_played"]) for game in games}
    return Tournament(
        tournament_id,
        row["name"],
        await players.get(db, row["organiser_id"]),
        competitions.place_from(row),
        start(row["game"], **json.loads(row["options"])),
        TimeControl(**json.loads(row["control"])),
        bool(row["double"]),
        row["at_once"],
        row["starts_at"],
        bool(row["commentary"]),
        Stage(row["stage"]),
        tuple(players.from_values(*each[:-1]) for each in entrants),
        {each["id"]: each["withdrawn"] for each in entrants if each["withdrawn"]},
        tuple(
            Pairing(white, black, match_id, *so_far.get(match_id, (None, 0)))
            for white, black, match_id in json.loads(row["pairings"])
        ),
        row["called_off"] and CalledOff(row["called_off"]),
        row["announcement_id"],
        row["called_off_by"] and await players.get(db, row["called_off_by"]),
        row["lapses_at"],
    )


async def of_match(db: Reader, match: Match) -> Tournament | None:
    is_ours = isinstance(match.competition, TournamentCompetition)
    return await get(db, match.competition.id) if match.competition and is_ours else None


async def add(db: Writer, new: Tournament) -> Tournament:
    row = {
        **competitions.place_columns(new.place),
        "name": new.name,
        "organiser_id": new.organiser.id,
        "game": new.opening.variant.name,
        "options": json.dumps(new.opening.variant.options),
        "control": json.dumps(asdict(new.control)),
        "double": new.double,
        "at_once": new.at_once,
        "starts_at": new.starts_at,
        "commentary": new.commentary,
        "lapses_at": new.lapses_at,
        "stage": new.stage,
        "pairings": "[]",
        "due_at": 0,
    }
    db.wake(Queue.CALENDAR)
    return replace(new, id=await db.insert("tournaments", row))


async def save(db: Writer, tournament: Tournament) -> None:
    pairings = json.dumps([(each.white, each.black, each.match_id) for each in tournament.pairings])
    await db.run(
        "UPDATE tournaments SET stage = ?, pairings = ?, double = ?,"
        " called_off = ?, called_off_by = ? WHERE id = ?",
        tournament.stage,
        pairings,
        tournament.double,
        tournament.called_off,
        tournament.called_off_by and tournament.called_off_by.id,
        tournament.id,
    )
    if tournament.is_finished:
        await counted_actions.remove_all(db, tournament.competition.subject)
    await competition_store.set_due(db, tournament.competition)
    await db.run("DELETE FROM entrants WHERE tournament_id = ?", tournament.id)
    for seat, player in enumerate(tournament.entrants):
        values = tournament.id, seat, player.id, tournament.withdrawn.get(player.id, 0)
        await db.run("INSERT INTO entrants VALUES (?, ?, ?, ?)", *values)


async def set_announcement(db: Writer, tournament_id: int, message_id: int) -> None:
    sql = "UPDATE tournaments SET announcement_id = ? WHERE id = ?"
    await db.run(sql, message_id, tournament_id)


async def unfinished_on_server(db: Reader, guild_id: int) -> list[int]:
    sql = "SELECT id FROM tournaments WHERE guild_id = ? AND stage IN ('open', 'running')"
    return await db.column(sql, guild_id)


async def finished_on_server(db: Reader, guild_id: int) -> dict[int, Place]:
    """The places of finished tournaments that have a crosstable, by id, the newest first."""
    sql = (
        "SELECT * FROM tournaments WHERE guild_id = ?"
        " AND stage IN ('over', 'cancelled') AND pairings != '[]' ORDER BY id DESC"
    )
    return {row["id"]: competitions.place_from(row) for row in await db.all(sql, guild_id)}


async def of_player(db: Reader, player: Player) -> list[int]:
    """The ids of the tournaments that this player has entered, organised or called off."""
    entered = "SELECT tournament_id FROM entrants WHERE player_id = ?1"
    named = "SELECT id FROM tournaments WHERE organiser_id = ?1 OR called_off_by = ?1"
    return await db.column(f"{entered} UNION {named}", player.id)
