"""Rows as 1.2.0 left them in the outbox, spelt out. An upgrade must still deliver each."""

import json

import pytest

from provoco.base.rules.posts import Lane, Subject
from provoco.base.store import outbox
from tests.club import kinds_of_post
from tests.competing import OPENING, create, open_ladder

ANNOUNCED = {"player_ids": [1], "by_id": 2}
ROWS = {
    "match": [
        *("card", "refresh", "votes", "archive", "held", "ended", "no thread", "wanted"),
        *("unposted", "unplayed", "rematch", "carry on"),
        ("board", "white", {"serial": 3}),
        ("ping", None, {"serial": 3}),
        ("reminder", None, {"serial": 3, "quiet": True}),
        ("offer", "white", {"offer_id": 1}),
        ("offer closed", "white", {"offer_kind": "draw", "channel_id": 5, "message_id": 6}),
        ("declined", "black", {"offer_id": 1}),
        ("taken back", None, {"moves_undone": 2}),
        ("gift", "black", {"seconds_given": 60}),
        ("away", "white", {}),
        ("back", "white", {"serial": 3}),
        ("replay", None, {"serial": 3}),
        ("check", None, {"channel_id": 5}),
        ("moved", "black", {}),
        ("taken out", "white", {}),
    ],
    "tournament": [
        *("card", "refresh", "check", "roll call", "started", "winners"),
        ("no shows", None, {"player_ids": [1]}),
        ("corrected", None, ANNOUNCED | {"match_id": 1}),
        ("called off", None, {"player_ids": [1]}),
        ("taken out", None, ANNOUNCED),
    ],
    "ladder": [
        *("card", "refresh", "check", "roll call"),
        ("called off", None, ANNOUNCED | {"channel_id": 5}),
        ("taken out", None, ANNOUNCED | {"channel_id": 5}),
        ("week", None, {"since": 1.5}),
    ],
    "daily puzzle": ["card", "refresh"],
}


def store(club, topic, row):
    name, side, details = (row, None, {}) if isinstance(row, str) else row
    club.sql(
        "INSERT INTO outbox (topic, subject_id, kind, side, details, lane, due_at, guild_id)"
        " VALUES (?, 1, ?, ?, ?, 1, 0, ?)",
        *(topic, name, side, json.dumps(details), club.guild.id),
    )


@pytest.mark.parametrize("topic", ROWS)
async def test_every_row_is_read_as_a_post_that_has_a_handler(club, topic):
    for row in ROWS[topic]:
        store(club, topic, row)
    db, subject = club.env.bot.host.db, Subject(topic, 1)
    entries = await outbox.waiting(db, subject, 0, Lane.ROUTINE, [], kinds_of_post(topic))
    for entry, row in zip(entries, ROWS[topic], strict=True):
        name, _, details = (row, None, {}) if isinstance(row, str) else row
        assert entry.post.name == name and details.items() <= vars(entry.post).items()


async def test_waiting_rows_go_out_after_a_restart(club):
    game = await club.start()
    await game.play(*OPENING)
    await create(club, [club.ann])
    await open_ladder(club, [club.ann])
    store(club, "match", ("gift", "black", {"seconds_given": 60}))
    store(club, "tournament", ("taken out", None, ANNOUNCED))
    store(club, "ladder", ("called off", None, ANNOUNCED | {"channel_id": club.lobby.id}))
    await club.restart()
    assert "bo gave their opponent 1 minute" in game.last
    assert club.saying("ann was removed from Differo tournament by bo") and club.saying(
        "closed by bo"
    )
