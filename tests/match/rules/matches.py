"""Matches for the tests of core, made by the same decisions as real ones."""

from dataclasses import replace

import provoco_engine as engine
from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.match.rules import challenges, places, play
from provoco.match.rules.clocks import PRESETS

ANN, BO, CY = Player(1, 21, "ann"), Player(2, 22, "bo"), Player(3, 23, "cy")
PLACE = Place(guild_id=1, card_channel_id=10, parent_id=10, card_id=11, channel_id=11)
OPENING = ["c2-c3", "f6-f5"]


def at(seconds):
    return Now(uptime=seconds, wall=1_800_000_000 + seconds)


START = at(0)


def told(change):
    return [(type(post), getattr(post, "side", None)) for post in change.posts]


def deliver(match, now=START, serial=None, board_id=100):
    """A board arrives: the newest, unless `serial` names another."""
    serial = match.serial if serial is None else serial
    return places.board_delivered(match, replace(match, serial=serial), board_id, now)


def challenge():
    """ann asks bo for a game of Differo, as White, with 3 days each and a day a move."""
    terms = challenges.Terms(engine.start("differo"), PRESETS["daily"], engine.Side.WHITE)
    return challenges.propose(ANN, BO, terms, PLACE, START)


def accepted():
    return challenges.accept(challenge(), BO, START)


def move(match, text, now=START):
    return play.move(match, match.player(match.position.turn), text, match.serial, now)


def game(*moves):
    """Under way after these moves, with its board delivered and its clock running."""
    match = deliver(accepted().match).match
    for text in moves:
        match = deliver(move(match, text).match).match
    return match


def finished():
    return play.resign(game(*OPENING), BO, START).match
