"""Every power, tried by every kind of person."""

from typing import NamedTuple

import pytest

from provoco.base.rules.powers import Power
from tests.channels import hidden_channel
from tests.club import all_commands
from tests.competing import OPENING, card_of, create, open_ladder, play_out, under_way

# ann starts things, and plays in them with bo and cy. A "playing moderator" takes cy's place.
PEOPLE = ["starter", "player", "outsider", "organiser", "moderator", "playing moderator"]
MODERATORS = {"moderator", "playing moderator"}
ORGANISERS = MODERATORS | {"organiser"}


async def nothing(club):
    pass


async def unjoined_tournament(club):
    await create(club, [club.ann])


async def joined_tournament(club):
    await create(club, [club.ann, club.bo, club.cy])


async def tournament_whose_starter_turned_everyone_away(club):
    await create(club, [club.bo])
    await club.use_id(club.ann, "remove-entrant:1:2")


async def started_tournament(club):
    await joined_tournament(club)
    await club.use_id(club.ann, "start-now:1")


async def tournament_that_cy_left(club):
    await started_tournament(club)
    await club.use_id(club.cy, "leave:1:1")


async def tournament_that_ann_leads(club):
    await started_tournament(club)
    game = under_way(club, [club.ann, club.bo])["ab"]
    assert game.number == 2
    await play_out(game, club.bo)


async def tournament_with_a_removal(club):
    await joined_tournament(club)
    await club.use_id(club.moderator("mo"), "remove-entrant:1:2")


async def unjoined_ladder(club):
    await open_ladder(club, [club.ann])


async def joined_ladder(club):
    await open_ladder(club, [club.ann, club.bo, club.cy])


async def ladder_with_a_removal(club):
    await joined_ladder(club)
    await club.use_id(club.moderator("mo"), f"remove-member-now:1:{club.bo.id}")


async def stranded_ladder(club):
    gone = club.guild.create_text_channel("gone")
    await open_ladder(club, [club.ann], gone)
    club.env.backend.delete_channel(gone.id)
    await club.env.settle()


async def unjoined_crowd(club):
    await club.say(club.ann, "crowd", game="differo")
    await club.use_id(club.ann, "vote-for:1:1:c2-c3")


async def joined_crowd(club):
    await unjoined_crowd(club)
    await club.use_id(club.bo, "vote-for:1:1:c2-c3")


async def game_under_way(club):
    await (await club.start(white=club.bo, black=club.cy)).play(*OPENING)


async def game_that_cy_lost(club):
    await club.beat(club.bo, club.cy)


async def game_that_cy_won(club):
    await club.beat(club.cy, club.bo)


async def tournament_that_cy_erased(club):
    await started_tournament(club)
    await club.forget(club.cy)


async def loss_that_cy_erased(club):
    await game_that_cy_lost(club)
    await club.forget(club.cy)
    await club.let_pass(days=100)


async def game_after_cy_erased(club):
    await game_that_cy_lost(club)
    await club.forget(club.cy)
    await club.beat(club.ann, club.bo)


async def game_not_begun(club):
    await club.start(white=club.bo, black=club.cy)


async def hidden_ladder(club):
    await open_ladder(club, [club.ann], await hidden_channel(club, club.ann))


async def locked_game(club):
    game = await club.start(white=club.bo, black=club.cy)
    club.env.backend.get_channel(game.channel.id).thread_metadata.locked = True
    club.env.backend.edit_channel(game.channel.id, {})
    await club.env.settle()


class Case(NamedTuple):
    power: Power
    situation: object
    action: str
    """A control's id, with any value after a space; or a command, with its options."""
    allowed: set
    options: dict | None = None
    has_organisers: bool = True


GAME = {"game": "differo"}
ADMIN = {
    "status": {},
    "selftest": {},
    "threads": {"on": False},
    "home": {},
    "channels": {},
    "clock": {"clock": "slow"},
    "language": {"language": "ja"},
    "tournaments": {},
    "puzzles": {},
}
STARTER_TOO = {"starter"} | ORGANISERS
CASES = [
    *(
        Case(Power.START, nothing, f"/{name}", ORGANISERS, GAME)
        for name in ("tournament", "ladder", "crowd")
    ),
    *(
        Case(Power.START, nothing, f"/{name}", set(PEOPLE), GAME, has_organisers=False)
        for name in ("tournament", "ladder", "crowd")
    ),
    Case(Power.CLOSE_UNJOINED, unjoined_tournament, "call-off:1:1", STARTER_TOO),
    Case(Power.CLOSE_UNJOINED, unjoined_ladder, "close-ladder:1:1", STARTER_TOO),
    Case(Power.CLOSE_UNJOINED, unjoined_crowd, "close-crowd:1:1", STARTER_TOO),
    Case(Power.CLOSE_JOINED, joined_tournament, "call-off:1:1", ORGANISERS),
    Case(
        Power.CLOSE_UNJOINED,
        tournament_whose_starter_turned_everyone_away,
        "call-off:1:1",
        STARTER_TOO,
    ),
    Case(Power.CLOSE_JOINED, joined_ladder, "close-ladder:1:1", ORGANISERS),
    Case(Power.CLOSE_JOINED, joined_crowd, "close-crowd:1:1", ORGANISERS),
    Case(Power.CLOSE_JOINED, joined_crowd, "close-crowd:1:1", MODERATORS, has_organisers=False),
    Case(Power.ARRANGE, joined_tournament, "start-now:1", {"starter"} | MODERATORS),
    Case(Power.ARRANGE, unjoined_tournament, "double:1", {"starter"} | MODERATORS),
    Case(Power.ARRANGE, joined_tournament, "remove-entrant:1:2", {"starter"} | MODERATORS),
    Case(Power.CLOSE_JOINED, started_tournament, "call-off:1:1", {"moderator", "organiser"}),
    Case(Power.CLOSE_JOINED, tournament_that_cy_left, "call-off:1:1", {"moderator", "organiser"}),
    Case(Power.CLOSE_JOINED, tournament_that_cy_erased, "call-off:1:1", {"moderator", "organiser"}),
    Case(Power.REMOVE_PLAYER, tournament_that_cy_erased, "remove-entrant:1:2", {"moderator"}),
    Case(Power.RULE_ON_GAME, loss_that_cy_erased, "ruling:1:annul", {"moderator"}),
    Case(Power.RULE_ON_GAME, game_not_begun, "ruling:1:end", {"moderator"}),
    Case(Power.RULE_ON_GAME, game_after_cy_erased, "ruling:2:annul", MODERATORS),
    Case(Power.CLOSE_UNSEEN, hidden_ladder, "close-ladder:1:1", {"starter"} | MODERATORS),
    Case(Power.REMOVE_PLAYER, tournament_that_cy_left, "remove-entrant:1:2", {"moderator"}),
    Case(Power.RULE_ON_GAME, tournament_that_ann_leads, "ruling:2:annul", {"moderator"}),
    Case(Power.REMOVE_PLAYER, started_tournament, "remove-entrant:1:1", {"moderator"}),
    Case(Power.REMOVE_PLAYER, started_tournament, "remove-entrant:1:2", {"moderator"}),
    Case(Power.MANAGE_MEMBERS, joined_ladder, "remove-member-now:1:{bo}", MODERATORS),
    Case(Power.MANAGE_MEMBERS, stranded_ladder, "/ladder", MODERATORS, GAME),
    Case(Power.LIFT_REMOVAL, ladder_with_a_removal, "readmit-member:1:{bo}", MODERATORS),
    Case(Power.LIFT_REMOVAL, tournament_with_a_removal, "readmit-entrant:1 {bo}", MODERATORS),
    Case(Power.RULE_ON_GAME, game_under_way, "ruling:1:end", {"moderator"}),
    Case(Power.RULE_ON_GAME, game_under_way, "ruling:1:annul", {"moderator"}),
    Case(Power.RULE_ON_GAME, started_tournament, "ruling:3:end", {"moderator"}),
    Case(Power.RULE_ON_GAME, game_that_cy_lost, "ruling:1:annul", {"moderator"}),
    Case(Power.RULE_ON_GAME, game_that_cy_won, "ruling:1:annul", MODERATORS),
    Case(Power.CONTINUE_ANY_GAME, locked_game, "continue:1", {"player"} | MODERATORS),
]
# These give nobody any power over other people's things.
FOR_EVERYONE = {
    *("help", "rules", "puzzle", "practice", "import", "export", "settings", "forget-me", "block"),
    *("challenge", "move", "resign", "draw", "takeback", "vacation", "board", "games", "watch"),
    *("history", "leaderboard", "profile"),
}


def person(club, name, organisers):
    if name == "playing moderator":
        club.cy = club.moderator("cyrus")
    return {
        "starter": lambda: club.ann,
        "player": lambda: club.bo,
        "outsider": lambda: club.member("ed"),
        "organiser": lambda: club.member("ed", roles=[organisers]),
        "moderator": lambda: club.moderator(manage_guild=True, manage_threads=True),
        "playing moderator": lambda: club.cy,
    }[name]()


def what_counts(club):
    """Not the language in which someone has been seen."""
    club.sql("UPDATE players SET language = ''")
    return club.everything()


def test_every_power_and_every_command_is_in_a_table():
    tried_below = {Power.START_WITHOUT_LIMIT, Power.CONFIGURE}
    assert {case.power for case in CASES} | tried_below == set(Power)
    started = {case.action[1:] for case in CASES if case.action.startswith("/")}
    admin = {f"admin {name}" for name in (*ADMIN, "end", "annul")}
    assert started | admin | FOR_EVERYONE == set(all_commands())


@pytest.mark.parametrize("name", PEOPLE)
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.situation.__name__} {case.action}")
async def test_a_power_works_for_those_who_have_it_and_changes_nothing_for_the_rest(
    club, case, name
):
    organisers = club.guild.create_role("organisers")
    who = person(club, name, organisers)
    await case.situation(club)
    if case.has_organisers:
        await club.say(club.moderator("owner"), "admin tournaments", role=organisers)
    before = what_counts(club)
    if case.action.startswith("/"):
        answer = await club.say(who, case.action[1:], **case.options)
    else:
        answer = club.answer(await club.use_id(who, *case.action.format(bo=club.bo.id).split()))
    assert (what_counts(club) != before) == (name in case.allowed), answer


@pytest.mark.parametrize("name", PEOPLE)
async def test_only_a_moderator_uses_admin_or_starts_without_limit(club, name):
    organisers = club.guild.create_role("organisers")
    who = person(club, name, organisers)
    answers = [await club.say(who, "tournament", **GAME, name=each) for each in "ABC"]
    assert ("the limit" in answers[-1]) == (name not in MODERATORS)
    [admin] = [each for each in await club.env.bot.tree.fetch_commands() if each.name == "admin"]
    club.guild.set_command_permissions(admin, {who: True})  # as a server may
    for command, options in (ADMIN | {"end": {}, "annul": {}}).items():
        answer = await club.say(who, f"admin {command}", **options)
        assert ("needs the Manage Server" in answer) == (name not in MODERATORS), command


async def test_three_people_with_no_moderator_start_and_play_every_kind_of_competition(club):
    three = [club.ann, club.bo, club.cy]
    await club.press_and_confirm(club.ann, await create(club, three, double=True), "Start")
    while games := under_way(club, three):
        for game in games.values():
            await play_out(game, max(game.players, key=lambda each: each.name))
    assert "ann wins!" in card_of(club, "tournaments")
    await open_ladder(club, three)
    [*_, game] = under_way(club, three).values()
    await play_out(game, game.players[0])
    assert "Ratings" in game.last
    await club.say(club.ann, "crowd", game="differo")
    for who in three:
        await club.use_id(who, f"vote-for:{game.number + 1}:1:c2-c3")
    await club.let_pass(days=1, seconds=100)
    assert "Move 2: Black" in await club.say(club.cy, "crowd")
