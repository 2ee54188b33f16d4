"""Times every command, and every control that they lead to, in a club of six and on 2,000 servers.

Each is timed to its first answer, on the real process with no round trip. What takes a worker long,
such as a review, first answers that it has begun.
"""

import argparse
import asyncio
import json
import statistics
from collections import defaultdict

import uvloop

from benchmarks.capacity import running
from provoco.app import FEATURES
from provoco.chat.feature import handlers_of
from provoco.chat.requests.router import Route
from tests.club import all_commands, parts
from tests.loopback import payloads
from tests.loopback.stand_in import OPTION_TYPES
from tests.loopback.tapping import as_discord_returns_it, board_of

TIMES_EACH = 4
PAUSE = 0.17  # seconds, which keeps one person under their limit
OPTIONS = {"game": "differo", "on": True, "clock": "relaxed", "language": "en"}
ALSO = [
    *((name, {"game": "differo"}) for name in ("ladder", "tournament", "crowd", "leaderboard")),
    ("import", {"text": '[Game "Differo"] b3-b6 d7-g7'}),
    ("history", {"everyone": True}),
    ("export", {"number": 1}),
    ("export", {"number": 1, "format": "gif"}),
    ("board", {"number": 1}),
]
FORMS = {"notes"}
LAST = {"forget", "resign-now", "ruling"}  # They would end the game that the rest need.


class Explorer:
    def __init__(self, discord, turn, lobby, left_out):
        self.left_out = left_out
        self.discord, self.turn, self.lobby = discord, turn, lobby
        self.times, self.unused = defaultdict(list), []

    async def command(self, name, options, channel):
        *group, last = name.split()
        listed = [
            {"name": k, "value": v, "type": OPTION_TYPES[type(v)]} for k, v in options.items()
        ]
        listed = [{"name": last, "type": 1, "options": listed}] if group else listed
        data = {"id": "1", "name": name.split()[0], "type": 1, "options": listed}
        asked = payloads.interaction(self.turn.user, self.discord.channels[channel], 2, data)
        await self.note(" ".join([f"/{name}", *options]), await self.discord.send(asked), channel)

    async def note(self, name, exchange, channel):
        body = json.loads(await asyncio.wait_for(exchange.answer, 60))
        self.times[name].append(exchange.answered_at - exchange.sent_at)
        self.find_controls(
            as_discord_returns_it(channel, body, self.turn.user, payloads.snowflake())
        )
        await asyncio.sleep(PAUSE)

    def find_controls(self, message):
        for part in (part for row in message["components"] for part in parts(row)):
            if "custom_id" in part and part["type"] in (2, 3) and not part.get("disabled"):
                values = [option["value"] for option in part.get("options", [])[:1]]
                data = {"custom_id": part["custom_id"], "component_type": part["type"]}
                self.unused.append((data | {"values": values} if values else data, message))

    async def press_all(self):
        used = set()
        while True:
            for channel in [*self.discord.messages]:
                for post in self.discord.messages.pop(channel):
                    self.find_controls(post)
            self.unused = [
                (data, message)
                for data, message in self.unused
                if data["custom_id"] not in used
                and name_of(data) not in self.left_out
                and len(self.times.get(name_of(data), ())) < TIMES_EACH
            ]
            if not self.unused:
                return
            data, message = self.unused[0]
            used.add(data["custom_id"])
            exchange = await self.discord.use(self.turn.user, message, data)
            await self.note(name_of(data), exchange, int(message["channel_id"]))

    async def explore(self):
        required = [
            (name, {each.name: OPTIONS[each.name] for each in command.parameters if each.required})
            for name, command in all_commands().items()
        ]
        self.find_controls(board_of(self.turn.number, self.turn.thread, self.turn.match))
        for channel in (self.turn.thread, self.lobby):
            for name, options in [*ALSO, *required]:
                await self.command(name, options, channel)
        await self.press_all()
        return self.times


def name_of(data):
    return data["custom_id"].partition(":")[0]


async def main(servers):
    for world in ({"servers": 1, "players": 6, "games": 4}, {"servers": servers}):
        async with running(**world) as bench:
            turn, (_, lobby) = bench.world.under_way[0], bench.world.lobbies[0]
            taken = defaultdict(list)
            for user in (turn.user + 2, turn.user + 1, turn.user):  # onlooker, opponent and mover
                left_out = FORMS if user == turn.user else FORMS | LAST
                explorer = Explorer(bench.discord, turn._replace(user=user), lobby, left_out)
                for name, seconds in (await explorer.explore()).items():
                    taken[name] += seconds
        times = {name: statistics.median(seconds) for name, seconds in taken.items()}
        missed = {each.action.name for each in handlers_of(FEATURES, Route)} - times.keys()
        print(
            f"{len(times)} timed, {statistics.median(times.values()) * 1000:.0f} ms at the median."
        )
        for name in sorted(times, key=times.get, reverse=True)[:8]:
            print(f"  {name}: {times[name] * 1000:.0f} ms")
        print("Not reached:", *sorted(missed))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=2000)
    uvloop.run(main(parser.parse_args().servers))
