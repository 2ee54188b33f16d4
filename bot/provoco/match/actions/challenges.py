"""From a challenge to the first board."""

from dataclasses import replace

from provoco.base.rules.counted_actions import MOST_WITHDRAWN, CountedAction, Server
from provoco.base.rules.place import Place
from provoco.base.rules.players import Player
from provoco.base.rules.times import Now, in_words
from provoco.base.runtime.host import Host
from provoco.base.store import blocks, counted_actions, players, servers
from provoco.base.store.database import Reader, Writer
from provoco.match.actions import handicaps, vacations
from provoco.match.actions.editing import Edit, acting
from provoco.match.rules import challenges
from provoco.match.rules.challenges import MAX_CHALLENGES, MAX_GAMES, Terms
from provoco.match.rules.changes import Change
from provoco.match.rules.competition import Competition
from provoco.match.rules.kinds import BetweenPeople
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.post_kinds import Card, RematchAsked
from provoco.match.rules.ratings import MOST_RATED_A_DAY
from provoco.match.rules.state import Ending, Result, Status
from provoco.match.store import history, matches
from provoco_engine import Side
from provoco_engine.errors import Refusal
from provoco_engine.text import Text


class ChannelBusy(Refusal):
    def __init__(self, match: Match) -> None:
        super().__init__(
            Text(
                "Game #{number} is under way in this channel. Try another channel.", number=match.id
            )
        )
        self.match = match


async def propose(
    host: Host, challenger: Player, opponent: Player | None, terms: Terms, place: Place
) -> Match:
    """`place.channel_id` says where the game would be played: None for a new thread."""
    async with host.transaction() as db:
        match = await _propose(db, challenger, opponent, terms, place, host.now())
        for each in await matches.of_player(db, match.player(match.challenger), Status.CHALLENGE):
            if each.id != match.id and challenges.is_twin(each, match):
                raise Refusal(  # which undoes the new one
                    Text(
                        "That challenge is already open, as game #{number}. Find it in /games.",
                        number=each.id,
                    )
                )
        return match


async def _propose(
    db: Writer, challenger: Player, opponent: Player | None, terms: Terms, place: Place, now: Now
) -> Match:
    challenger = await players.enrol(db, challenger)
    opponent = opponent and await players.enrol(db, opponent)
    match = challenges.propose(challenger, opponent, terms, replace(place, channel_id=None), now)
    (await servers.settings(db, place.guild_id)).require_hosts_games(place.parent_id)
    if opponent and (
        not opponent.settings.takes_challenges or await blocks.exists(db, opponent, challenger)
    ):
        raise Refusal(
            Text(
                "{player} isn't taking challenges. Try someone else, or anyone.",
                player=opponent.label,
            )
        )
    await require_free(db, place.channel_id)
    await require_room(db, challenger, opponent)
    await _require_few_withdrawn(db, challenger, place.guild_id, now.wall)
    waiting = await matches.of_player(db, challenger, Status.CHALLENGE)
    if sum(each.side_of(challenger) is each.challenger for each in waiting) >= MAX_CHALLENGES:
        raise Refusal(
            Text(
                "You have {limit} open challenges, the limit. Withdraw one.",
                limit=MAX_CHALLENGES,
            )
        )
    if opponent:
        match = await handicaps.settled(db, match, opponent)
    match = await matches.add(db, await _within_rated_limit(db, match, now))
    posts = (Card(), RematchAsked()) if match.between_people.rematch_of else (Card(),)
    return await Edit(db, match, now).save(Change(match, posts))


async def accept(
    host: Host, match_id: int, player: Player, card_id: int | None, channel_id: int | None, now: Now
) -> Match:
    async with acting(host, match_id, now) as edit:
        player = await players.enrol(edit.db, player)
        place = place_of(edit.match)
        place = replace(place, card_id=card_id or place.card_id, channel_id=channel_id)
        match, challenger = (
            replace(edit.match, place=place),
            edit.match.player(edit.match.challenger),
        )
        challenges.require_able_to_accept(match, player)
        if challenges.is_open_to_anyone(match):
            match = await handicaps.settled(edit.db, match, player)
        change = challenges.accept(await _with_colours_in_turn(edit.db, match, player), player, now)
        if await blocks.exists(edit.db, challenger, player):
            raise Refusal(Text("That challenge isn't open to you. Make your own with /challenge."))
        await require_free(edit.db, channel_id)
        await require_room(edit.db, player, challenger)
        return await _begin(edit, change)


async def _with_colours_in_turn(db: Reader, challenge: Match, opponent: Player) -> Match:
    challenger = challenge.player(challenge.challenger)
    last = await history.last_between(db, challenger, opponent, challenge.opening)
    return challenges.with_colours_in_turn(challenge, last)


async def arrange(
    db: Writer,
    competition: Competition,
    pair: tuple[Player, Player],
    terms: Terms,
    place: Place,
    now: Now,
) -> Match:
    """Start a competition's game. `place` is the competition's, and `terms` the first player's."""
    match = challenges.propose(*pair, terms, replace(place, card_id=None), now)
    match = await _with_colours_in_turn(db, await handicaps.settled(db, match, pair[1]), pair[1])
    match = await matches.add(db, match.in_competition(competition))
    return await _begin(Edit(db, match, now, urgent=False), challenges.accept(match, pair[1], now))


async def _begin(edit: Edit, accepted: Change[Match]) -> Match:
    match = await _within_rated_limit(edit.db, accepted.match, edit.now)
    await edit.save(replace(accepted, match=match))
    await vacations.hold_new_game(edit)
    await close_challenges_in_its_way(edit)
    return edit.match


async def close_challenges_in_its_way(edit: Edit) -> None:
    """A channel holds one game, and nobody else may start a live one for someone who is in one."""
    db, match, place = edit.db, edit.match, place_of(edit.match)
    if place.channel_id == place.card_channel_id:
        for each in await matches.challenges_in(db, place):
            await Edit(db, each, edit.now).save(challenges.close(each, Ending.CHANNEL_TAKEN))
    for player in map(match.player, Side) if match.clock.control.is_live else ():
        for each in await matches.of_player(db, player, Status.CHALLENGE):
            if each.clock.control.is_live and each.side_of(player) is each.challenger:
                await Edit(db, each, edit.now).save(challenges.close(each, Ending.PLAYING_LIVE))


async def _within_rated_limit(db: Reader, match: Match, now: Now) -> Match:
    """The match, unrated if the pair are past the day's limit. Checked again on acceptance."""
    if match.rated and await history.rated_lately(db, match, now.wall) >= MOST_RATED_A_DAY:
        return replace(
            match, kind=replace(match.between_people, rated=False, past_rated_limit=True)
        )
    return match


async def rematch(
    host: Host, old: Match, player: Player, place: Place, now: Now, with_handicap: bool
) -> Match:
    """Challenge the same opponent again, or accept if they have just done so."""
    side = challenges.require_able_to_rematch(old, player)
    terms = challenges.rematch_terms(old, side, with_handicap)
    async with host.transaction() as db:  # so that two presses at once make one challenge
        asked = await _rematch_of(db, old, player)
        if asked is None:
            return await _propose(db, player, old.player(side.other), terms, place, host.now())
    if asked.status is Status.PLAYING:
        raise Refusal(
            Text(
                "Your rematch has already started, as game #{number}. Find it in /games.",
                number=asked.id,
            )
        )
    if asked.side_of(player) is asked.challenger:
        raise Refusal(Text("You've already asked for a rematch. Wait for the answer."))
    if asked.has_auto_handicap != terms.auto_handicap:
        raise Refusal(
            Text(
                "{player} has asked for a rematch {terms}, as game #{number}. "
                "Answer that in /games.",
                terms=Text("with a handicap")
                if asked.has_auto_handicap
                else Text("with no handicap"),
                player=asked.name_of(asked.challenger),
                number=asked.id,
            )
        )
    return await accept(host, asked.id, player, None, place.channel_id, now)


async def _rematch_of(db: Reader, old: Match, player: Player) -> Match | None:
    """The rematch of `old` that is waiting for an answer or under way, if there is one."""
    for status in (Status.CHALLENGE, Status.PLAYING):
        for match in await matches.of_player(db, player, status):
            if isinstance(match.kind, BetweenPeople) and match.kind.rematch_of == old.id:
                return match
    return None


async def decline(host: Host, match_id: int, player: Player, now: Now) -> Match:
    async with acting(host, match_id, now) as edit:
        return await edit.save(challenges.decline(edit.match, player))


async def withdraw(host: Host, match_id: int, player: Player, now: Now) -> Match:
    async with acting(host, match_id, now) as edit:
        return await edit.save(challenges.withdraw(edit.match, player))


async def count_withdrawal(db: Writer, before: Match, match: Match, now: Now) -> None:
    """Count a withdrawn challenge, whether by a button, a block or /forget-me."""
    if match.place and match.result == Result(Ending.WITHDRAWN) != before.result:
        challenger, server = match.player(match.challenger), Server(match.place.guild_id)
        await counted_actions.add(db, CountedAction.WITHDREW, server, now.wall, challenger)


async def require_free(db: Reader, channel_id: int | None) -> None:
    if channel_id is not None and (busy := await matches.under_way_in(db, channel_id)):
        raise ChannelBusy(busy)


async def require_room(db: Reader, you: Player, other: Player | None = None) -> None:
    if await _is_at_the_limit(db, you):
        raise Refusal(
            Text(
                "You have {limit} games under way, the limit. One must finish first.",
                limit=MAX_GAMES,
            )
        )
    if other and await _is_at_the_limit(db, other):
        raise Refusal(
            Text(
                "{player} has {limit} games under way, the limit. One must finish first.",
                player=other.label,
                limit=MAX_GAMES,
            )
        )


async def _is_at_the_limit(db: Reader, player: Player) -> bool:
    return len(await matches.of_player(db, player, Status.PLAYING)) >= MAX_GAMES


async def _require_few_withdrawn(db: Reader, player: Player, guild_id: int, wall: float) -> None:
    withdrawn = await counted_actions.expiry_dates(
        db, CountedAction.WITHDREW, Server(guild_id), wall, player
    )
    if len(withdrawn) >= MOST_WITHDRAWN:
        raise Refusal(
            Text(
                "You've withdrawn {limit} challenges in a day, the limit. "
                "You can make another in {time}.",
                limit=MOST_WITHDRAWN,
                time=in_words(withdrawn[-MOST_WITHDRAWN] - wall),
            )
        )
