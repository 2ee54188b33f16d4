"""A database of many servers, and the stand-in's matching channels.

By default each server has 25 players, 51 games under way in threads of their own, and 50
finished. The games are copies of a few that the real rules played.
"""

import sqlite3
import time
from contextlib import closing
from dataclasses import astuple, replace
from typing import NamedTuple

import provoco_engine as engine
from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.store import schema
from provoco.match.rules import challenges, places, play
from provoco.match.rules.challenges import Terms
from provoco.match.rules.clocks import PRESETS
from provoco.match.rules.match import Match
from provoco.match.store.match_rows import to_row
from provoco_engine.games import GAMES
from tests.games import random_game
from tests.loopback.payloads import BOT_ID

SHUFFLE = ["b3-e3", "d7-g7", "e3-b3", "g7-d7"] * 300
PEOPLE = Player(1, 1, "a"), Player(2, 2, "b")


class Template:
    """A game after some moves, and the move that comes next."""

    def __init__(self, game, script, length, over=False):
        now, terms = (
            Now(0, time.time()),
            Terms(engine.start(game), PRESETS["daily"], engine.Side.WHITE, rated=True),
        )
        change = challenges.accept(
            challenges.propose(*PEOPLE, terms, Place(1, 1, 1), now), PEOPLE[1], now
        )
        for number, move in enumerate(script[:length]):
            after = play.move(change.match, PEOPLE[number % 2], move, change.match.serial, now)
            change = replace(after, moves=change.moves + after.moves)
        match = change.match
        for board_id in (1, 2):  # so that the newest board isn't the thread's first
            match = places.board_delivered(match, match, board_id, now).match
        self.match = match
        self.row = to_row(play.resign(match, PEOPLE[0], now).match if over else match)
        self.moves, self.next_move = [astuple(move) for move in change.moves], script[length]


def _script(game):
    games = (random_game(engine.start(game), seed) for seed in range(1000))
    return next([move for move, _ in game] for game in games if len(game) > 32)


class Turn(NamedTuple):
    """A game under way, whose turn it is there, and the move that they will make."""

    number: int
    user: int
    thread: int
    move: str
    match: Match
    """The template's, for its position and its board's serial."""


class World:
    def __init__(self, path, discord, servers, players=25, games=50):
        self._players = players
        self.under_way = []
        self.shuffling = {9: [], 999: []}  # by the moves played
        self.nearly_over = []  # with a move that wins
        self.lobbies = []  # (a player's user id, channel id)
        playing = [Template(game, _script(game), 20) for game in GAMES]
        finished = [Template(game, _script(game), 30, over=True) for game in GAMES]
        script = _script("differo")
        ending = Template("differo", script, len(script) - 1)
        shuffles = {length: Template("differo", SHUFFLE, length) for length in self.shuffling}
        schema.prepare(path)
        with closing(sqlite3.connect(path)) as self._db, self._db:
            self._db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
            self._discord, self._count = discord, 0
            for server in range(1, servers + 1):
                self._add_server(server)
                for number in range(games):
                    self._add_game(server, number, finished[number % len(GAMES)])
                    self.under_way.append(
                        self._add_game(server, number, playing[number % len(GAMES)])
                    )
                self.nearly_over.append(self._add_game(server, 1, ending))
                for length, template in shuffles.items() if server <= 100 else ():
                    self.shuffling[length].append(self._add_game(server, 0, template))
        del self._db

    def _add_server(self, server):
        self._discord.add_channel(server, 10**6 + server)
        self.lobbies.append((10**7 + server * self._players, 10**6 + server))
        self._db.execute("INSERT INTO servers (guild_id, bot_id) VALUES (?, ?)", (server, BOT_ID))
        for player in range(server * self._players, (server + 1) * self._players):
            user = 10**7 + player
            self._db.execute(
                "INSERT INTO players VALUES (?, ?, ?, '{}', 'en')",
                (player, user, f"user{user}"),
            )
            ratings = [
                (server, game, player, 1400 + player % 300, 90, 0.06, time.time()) for game in GAMES
            ]
            self._db.executemany("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)", ratings)

    def _add_game(self, server, number, template):
        self._count += 1
        lobby, thread = 10**6 + server, 10**8 + self._count
        white, black = (
            server * self._players + (number + step) % self._players
            for step in (0, 1 + number // self._players)
        )
        place = {
            "guild_id": server,
            "card_channel_id": lobby,
            "parent_id": lobby,
            "card_id": thread,
            "channel_id": thread,
        }
        row = template.row | place | {"id": self._count, "white_id": white, "black_id": black}
        self._db.execute(
            f"INSERT INTO matches ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})",
            [*row.values()],
        )
        self._db.executemany(
            f"INSERT INTO moves VALUES ({self._count}, ?, ?, ?, ?, ?, ?)", template.moves
        )
        if row["status"] == "playing":
            self._discord.add_thread(lobby, thread)
        mover = black if row["moves_played"] % 2 else white
        return Turn(self._count, 10**7 + mover, thread, template.next_move, template.match)
