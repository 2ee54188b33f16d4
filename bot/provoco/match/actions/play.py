"""What players do in their games."""

from collections.abc import Sequence

from provoco.base.rules.players import Player
from provoco.base.rules.times import Now
from provoco.base.runtime.host import Host
from provoco.base.store import players
from provoco.base.store.database import Writer
from provoco.match.actions.challenges import require_room
from provoco.match.actions.editing import Edit, acting, editing
from provoco.match.rules import challenges, deadlines, notes, offers, plans, play, practice
from provoco.match.rules.match import Match
from provoco.match.rules.state import Offer, Status
from provoco.match.store import erasure, matches, moves
from provoco.match.store import notes as stored_notes


async def move(
    host: Host, match_id: int, player: Player, text: str, serial: int, now: Now
) -> Match:
    async with acting(host, match_id, now) as edit:
        change = play.move(edit.match, player, text, serial, now)
        if player.name != edit.match.player(edit.match.position.turn).name:
            await players.rename(edit.db, player)
        return await edit.save(change)


async def resign(host: Host, match_id: int, player: Player, serial: int, now: Now) -> Match:
    async with acting(host, match_id, now) as edit:
        change = play.resign(edit.match, player, now)
        if serial != edit.match.serial:
            raise play.MovedOn(edit.match)
        return await edit.save(change)


async def draw(host: Host, match_id: int, player: Player, now: Now) -> Match:
    async with acting(host, match_id, now) as edit:
        times_seen = await moves.times_seen(edit.db, edit.match)
        return await edit.save(offers.draw(edit.match, player, times_seen, now))


async def decline(host: Host, match_id: int, player: Player, offer_id: int, now: Now) -> Match:
    async with acting(host, match_id, now) as edit:
        offer = offers.to_answer(edit.match, player, offer_id)
        return await edit.save(offers.decline(edit.match, offer))


async def grant_takeback(
    host: Host, match_id: int, player: Player, offer_id: int, now: Now
) -> Match:
    async with acting(host, match_id, now) as edit:
        return await _take_back(edit, offers.to_answer(edit.match, player, offer_id))


async def ask_takeback(host: Host, match_id: int, player: Player, now: Now) -> Match:
    async with acting(host, match_id, now) as edit:
        played = await moves.texts(edit.db, edit.match)
        match = edit.match
        if practice.can_reopen(match) and match.side_of(player):
            await require_room(edit.db, player)
            match = practice.reopened(match)
        match = await edit.save(offers.ask_takeback(match, player, played))
        return await _take_back(edit, match.offers[-1]) if match.kind.gives_help else match


async def _take_back(edit: Edit, offer: Offer) -> Match:
    latest_kept = await moves.between(edit.db, edit.match.id, offer.keep - 1, offer.keep)
    return await edit.save(offers.take_back(edit.match, latest_kept, edit.now))


async def put_off(host: Host, match_id: int, player: Player) -> None:
    async with editing(host, match_id) as edit:
        await edit.save(deadlines.put_off(edit.match, player, edit.now))


async def take_up_again(host: Host, player: Player) -> None:
    """Bring back every game that the player has skipped with Later."""
    async with host.transaction() as db:
        await matches.clear_put_off(db, player)


async def give_time(host: Host, match_id: int, player: Player, now: Now) -> Match:
    async with acting(host, match_id, now) as edit:
        match = await edit.save(play.give_time(edit.match, player))
        receiver = match.acting_side(player).other
        await moves.add_time(edit.db, match.id, receiver, play.gift_size(match.clock.control))
        return match


async def add_plan(
    host: Host, match_id: int, player: Player, line: Sequence[str], serial: int, now: Now
) -> Match:
    async with acting(host, match_id, now) as edit:
        if serial != edit.match.serial:
            raise play.MovedOn(edit.match)
        return await edit.save(plans.add(edit.match, player, line))


async def move_and_plan(
    host: Host, match_id: int, player: Player, text: str, line: Sequence[str], serial: int, now: Now
) -> Match:
    """Play a move, and keep the line that follows it unless the opponent's reply came at once."""
    async with acting(host, match_id, now) as edit:
        plans.require_short_enough(line)
        before = edit.match
        match = await edit.save(play.move(before, player, text, serial, now))
        if match.result or match.moves_played > before.moves_played + 1:
            return match
        return await edit.save(plans.add(match, player, line))


async def remove_plan(host: Host, match_id: int, player: Player, key: str, now: Now) -> Match:
    async with acting(host, match_id, now) as edit:
        return await edit.save(plans.remove(edit.match, player, key))


async def save_notes(host: Host, match_id: int, player: Player, text: str) -> Match:
    async with host.transaction() as db:
        match = await matches.get(db, match_id)
        notes.require_own(match, player)
        await stored_notes.save(db, match_id, player, notes.tidied(text))
        return match


async def forget(db: Writer, player: Player, now: Now) -> None:
    for match in await matches.of_player(db, player, Status.CHALLENGE):
        await Edit(db, match, now).save(challenges.decline(match, player))
    for match in await matches.of_player(db, player, Status.PLAYING):
        await Edit(db, match, now).save(play.resign(match, player, now))
    await erasure.forget(db, player, now)
