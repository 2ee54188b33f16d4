"""A simulated server with the real bot in it, driven as its members would drive it."""

import asyncio
import re
import sqlite3
from contextlib import closing

import discord
import simcord
from simcord.backend import serializers

import provoco
from provoco.app import FEATURES, slash_commands
from provoco.base.runtime.host import wait_plainly
from provoco.base.runtime.watchdog import Watchdog
from provoco.chat.delivery.deliverers import Deliverer
from provoco.chat.feature import handlers_of

DAY = 86400
MEMBER_SELECT = 5


def parts(component):
    yield component
    for child in component.get("components", []):
        yield from parts(child)


def is_post(message):
    return not message.flags.ephemeral and not message.is_system()


def all_commands():
    """By their whole names, such as `admin end`."""
    loaded = slash_commands()
    commands = (each for one in loaded for each in getattr(one, "commands", [one]))
    return {each.qualified_name: each for each in commands}


def kinds_of_post(topic):
    """By name."""
    deliverers = handlers_of(FEATURES, Deliverer)
    return {kind.name: kind for each in deliverers if each.topic == topic for kind in each.kinds}


class Seen:
    """A message as someone sees it, whichever of Discord's layouts it uses."""

    def __init__(self, club, message):
        self.message = message
        stored = club.env.backend.get_message(message.channel.id, message.id)
        self.raw = serializers.message_payload(club.env.backend, stored)
        self.raw = club.read(self.raw)
        self.parts = [part for each in self.raw["components"] for part in parts(each)]
        self.text = "\n".join(
            [
                *filter(None, [self.raw["content"]]),
                *(embed["description"] for embed in self.raw["embeds"]),
                *(part["content"] for part in self.parts if "content" in part),
            ]
        )
        self.buttons = [
            part["label"] for part in self.parts if "label" in part and not part.get("disabled")
        ]
        self.controls = [
            each for each in self.parts if "custom_id" in each and not each.get("disabled")
        ]
        self.selects = [part for part in self.parts if "options" in part]
        self.options = [option["label"] for select in self.selects for option in select["options"]]
        self.points = [
            found[1]
            for label in self.buttons + self.options
            if (found := re.fullmatch(r"([a-m][0-9]+)( ×[0-9]+)?", label))
        ]
        self.choices = {
            option.get("value") or part["custom_id"].rpartition(":")[2]: option["label"]
            for part in self.controls
            if part["custom_id"].startswith(("step:", "choose:"))
            for option in part.get("options", [part])
        }
        """The label of each step, or of each piece as in `e2-`."""
        self.pinged = {user["username"] for user in self.raw["mentions"]}
        self.files = message.attachments

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.buttons} {self.options}>"


class Game:
    def __init__(self, club, number, channel, players):
        self.club, self.number, self.channel, self.players = club, number, channel, players
        self.moves_played = 0

    @property
    def posts(self):
        return self.club.posts(self.channel)

    @property
    def last(self):
        return self.club.last(self.channel)

    def saying(self, words):
        return self.club.saying(words, self.channel)

    async def look(self):
        return await self.club.say(self.players[0], "board", number=self.number)

    async def resign(self, who):
        question = await self.club.say(who, "resign", number=self.number)
        return await self.club.press(who, question, question.buttons[0])

    async def play(self, *moves):
        """Type moves in turn. The host plays the passes."""
        for move in moves:
            player = self.players[self.moves_played % 2]
            self.moves_played += 1
            if move != "pass":
                answer = await self.club.say(player, "move", self.channel, move=move)
                if "Confirm and end the game" in answer.buttons:
                    answer = await self.club.confirm(player, answer)
                assert "Played" in answer


class Club:
    def __init__(self, path, shards=1, heartbeat=DAY):
        self.path, self.shards, self.heartbeat = path, shards, heartbeat
        self.env = simcord.Env(self.make_bot(), settle_timeout=60)
        # A restart would be given five seconds, which a busy machine can need for a worker alone.
        settle = self.env._settle_internal
        self.env._settle_internal = lambda timeout=None, **more: settle(**more)

    def read(self, payload):
        """What a member makes of a message."""
        return payload

    def make_bot(self):
        def wait(event, seconds):
            return self.env.external_wait(wait_plainly(event, seconds), reason="idle")

        return provoco.create_bot(
            self.path, wait=wait, heartbeat=self.heartbeat, shards=self.shards
        )

    async def open(self):
        await self.env.start()
        self.guild = self.env.create_guild()
        self.ann, self.bo, self.cy = map(self.member, ["ann", "bo", "cy"])
        self.lobby = self.guild.create_text_channel("games")
        await self.env.settle()

    def member(self, name, **details):
        return self.guild.add_member(self.env.create_user(name), **details)

    def moderator(self, name="di", **permissions):
        role = self.guild.create_role(
            name, permissions=discord.Permissions(**permissions or {"manage_guild": True})
        )
        return self.member(name, roles=[role])

    async def stop(self):
        with self.env._bot_scope():
            await self.env.bot.close()

    async def restart(self, down_for=0):
        await self.stop()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(self.make_bot())
        await self.env.settle()

    async def let_pass(self, days=0, hours=0, seconds=0):
        await self.env.advance_time(days * DAY + hours * 3600 + seconds)

    async def dispatch(self, event, *arguments):
        with self.env._bot_scope():
            self.env.bot.dispatch(event, *arguments)
        await self.env.settle()

    def posts(self, channel):
        return [Seen(self, each) for each in channel.history() if is_post(each)]

    def newest_for(self, who, channel):
        """The message at the foot of this person's screen."""
        return Seen(self, channel.history(viewer=who)[-1])

    def last(self, channel):
        return Seen(self, next(each for each in channel.history()[::-1] if is_post(each)))

    def saying(self, words, channel=None):
        return [post for post in self.posts(channel or self.lobby) if words in post]

    def dms(self, who):
        return self.posts(who.user.dm_channel)

    async def choose_setting(self, who, label):
        assert "Saved" in await self.pick(who, await self.say(who, "settings"), label)

    def answer(self, result):
        """The private answer to a command or click."""
        reply = [result.response, *result.followups][-1]
        assert reply.ephemeral
        seen = Seen(self, reply.message)
        assert seen.text
        assert len(seen.parts) <= 40
        assert len(seen.text) <= (4000 if seen.parts else 2000)
        assert all(len(part.get("custom_id", "")) <= 100 for part in seen.parts)
        assert all(len(select["options"]) <= 25 for select in seen.selects)
        assert all(len(part["components"]) <= 5 for part in seen.parts if part["type"] == 1)
        is_beside_its_button = result._interaction.source_message_id not in (None, seen.message.id)
        is_a_file = seen.files and not seen.parts
        assert seen.controls or is_a_file or is_beside_its_button, f"There is no way on: {seen}"
        return seen

    async def say(self, who, command, channel=None, /, **options):
        return self.answer(await who.slash(channel or self.lobby, command, **options))

    async def press(self, who, seen, label):
        ids = [part["custom_id"] for part in seen.parts if part.get("label") == label]
        assert ids, f"There is no {label} in {seen}"
        return self.answer(await who.click(seen.message, custom_id=ids[0]))

    async def yes(self, who, answer):
        """Confirm, if the answer is a question and not a refusal."""
        sure = [each for each in answer.buttons if each.startswith("Yes")]
        return await self.press(who, answer, sure[0]) if sure else answer

    async def press_and_confirm(self, who, seen, label):
        return await self.yes(who, await self.press(who, seen, label))

    async def draw(self, who, channel=None, **options):
        return await self.yes(who, await self.say(who, "draw", channel, **options))

    async def press_id(self, who, seen, custom_id):
        """Press a button that the message never had, as an old or altered client might."""
        stored = self.env.backend.get_message(seen.message.channel.id, seen.message.id)
        next(part for row in stored.components for part in parts(row) if "label" in part)[
            "custom_id"
        ] = custom_id
        return self.answer(await who.click(seen.message, custom_id=custom_id))

    async def use_id(self, who, custom_id, value=None, on=None):
        """Use a control of an older release: a select if there is a value, or else a button.

        It sits on the message `on`, or else on a private panel. Gives the raw result.
        """
        message = (on or await self.say(who, "help")).message
        stored = self.env.backend.get_message(message.channel.id, message.id)
        if value is None:
            button = {"type": 2, "style": 2, "label": "Old", "custom_id": custom_id}
            stored.components = [{"type": 1, "components": [button]}]
            return await who.click(message, custom_id=custom_id)
        select = {"type": 3, "options": [{"label": "Old", "value": value}], "custom_id": custom_id}
        stored.components = [{"type": 1, "components": [select]}]
        return await who.select(message, [value], custom_id=custom_id)

    async def pick(self, who, seen, label):
        """Choose an option or a point, be it in a select or on a button."""
        [label] = [
            each for each in seen.buttons + seen.options if label in (each, each.split(" ×")[0])
        ]
        if label in seen.buttons:
            return await self.press(who, seen, label)
        [(select, option)] = [
            (select, option)
            for select in seen.selects
            for option in select["options"]
            if option["label"] == label
        ]
        chosen = who.select(seen.message, [option["value"]], custom_id=select["custom_id"])
        return self.answer(await chosen)

    async def write(self, who, seen, label, text):
        """Fill in the form that a button opens."""
        return await self.fill_in(who, await who.click(seen.message, label=label), text)

    async def fill_in(self, who, opened, text):
        return self.answer(await who.submit_modal(opened, {opened.modal["custom_id"]: text}))

    async def pick_member(self, who, seen, member):
        [select] = [part for part in seen.parts if part["type"] == MEMBER_SELECT]
        return self.answer(await who.select(seen.message, [member], custom_id=select["custom_id"]))

    async def tap(self, who, seen, move):
        """Make a move's choices on a board or a panel, and give the panel as it then is."""
        for number, step in enumerate(move.split(",")):
            if (piece := step.split("-")[0] + "-") in seen.choices:
                seen = await self.pick(who, seen, seen.choices[piece])
            if step in seen.choices or not number:  # A later step may have been the only one.
                seen = await self.pick(who, seen, seen.choices[step])
        return seen

    async def confirm(self, who, panel):
        return await self.press(
            who, panel, next(each for each in panel.buttons if "Confirm" in each)
        )

    async def challenge(self, game="differo", white=None, black=None, channel=None, **options):
        """Make a challenge, and give its card."""
        white, black = white or self.ann, black or self.bo
        options = {"game": game, "opponent": black, "colour": "white", **options}
        answer = await self.say(white, "challenge", channel, **options)
        if "Post mine anyway" in answer.buttons:
            answer = await self.press(white, answer, "Post mine anyway")
        assert "is out" in answer
        return self.last(channel or self.lobby)

    async def start(self, game="differo", white=None, black=None, channel=None, **options):
        white, black, channel = white or self.ann, black or self.bo, channel or self.lobby
        card = await self.challenge(game, white, black, channel, **options)
        assert "Game on" in await self.press(black, card, "Accept")
        return self.game_on(card, channel, white, black)

    async def beat(self, winner, loser, **options):
        """A game that White wins by resignation."""
        game = await self.start("differo", winner, loser, **options)
        await game.play("c2-c3", "f6-f5")
        await game.resign(loser)
        return game

    def game_on(self, card, channel, white, black):
        thread = next((each for each in channel.threads if each.id == card.message.id), channel)
        return Game(self, int(re.search(r"#(\d+)", card.text)[1]), thread, [white, black])

    async def race(self, *commands):
        """Hold slash commands at a gate and release them together."""
        gate, tree = asyncio.Event(), self.env.bot.tree

        async def held(_):
            await self.env.external_wait(gate.wait(), reason="race")
            return True

        tree.interaction_check = held
        results = [await command for command in commands]
        gate.set()
        await self.env.settle()
        del tree.interaction_check
        return [self.answer(result) for result in results]

    async def health(self):
        """The problem that `provoco health` would name."""
        with self.env._bot_scope():
            return await Watchdog(self.env.bot.host).problem()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(statement, values).fetchall()

    def everything(self):
        """All that is stored, apart from the bot's own clock."""
        sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'host'"
        return repr({table: self.sql(f"SELECT * FROM {table}") for (table,) in self.sql(sql)})

    async def forget(self, who):
        assert "is erased" in await self.press(
            who, await self.say(who, "forget-me"), "Erase my data"
        )
