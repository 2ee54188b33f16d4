"""Posts a match's card, and keeps it up to date."""

from provoco.base.rules.place import Place
from provoco.chat.delivery.deliverers import Delivery
from provoco.chat.delivery.discord_api import DiscordApi
from provoco.chat.screens.screen import Screen
from provoco.match.actions import opponents, receipts
from provoco.match.actions.receipts import Receipt
from provoco.match.posts.for_match import delivers_for_match
from provoco.match.rules.challenges import is_open_to_anyone
from provoco.match.rules.changes import Change
from provoco.match.rules.match import Match, place_of
from provoco.match.rules.places import ARCHIVE_AFTER
from provoco.match.rules.post_kinds import Card, OpponentWanted, RematchAsked
from provoco.match.rules.state import Status
from provoco.match.screens import cards, notices
from provoco.match.screens.extras import presenter_for
from provoco.match.store import challenge_pings, competitions, history, matches, ratings


@delivers_for_match(Card)
async def show(delivery: Delivery[Card], match: Match) -> Receipt | None:
    place = place_of(match)
    if place.card_id:
        card = await _card_of(delivery.api, match)
        where = place, place.card_channel_id, place.card_id
        await delivery.api.edit(*where, card, keep_files=bool(card.attachments))
    elif match.status is Status.CHALLENGE:
        await _post(delivery.api, match, delivery.nonce)
    if await _has_people_to_ping(delivery.api, match):
        return lambda latest, _: Change(latest, (OpponentWanted(),))
    return None


@delivers_for_match(OpponentWanted)
async def ping_for(delivery: Delivery[OpponentWanted], match: Match) -> None:
    """Ping people for an open challenge. This is its own post, so that the card isn't delayed."""
    if not await _has_people_to_ping(delivery.api, match):
        return
    place, host = place_of(match), delivery.host
    due, audiences = (
        await opponents.due_a_ping(host, match),
        delivery.api.audiences(place.guild_id),
    )
    able = [each for each in due if await audiences.player_may_see(each, place)]
    match = await matches.get(host.db, match.id)  # It may have been accepted meanwhile.
    if is_open_to_anyone(match) and (pinged := await opponents.claim_pings(host, match, able)):
        await delivery.api.send(
            place, place.card_channel_id, notices.wanted(match, pinged), delivery.nonce
        )


@delivers_for_match(RematchAsked)
async def tell_of_rematch(delivery: Delivery[RematchAsked], match: Match) -> None:
    """Post in the earlier game's thread while that is open, since its players are there."""
    assert match.between_people.rematch_of is not None
    old, wall = (
        await matches.get(delivery.db, match.between_people.rematch_of),
        delivery.host.now().wall,
    )
    was = place_of(old)
    if (
        match.status is Status.CHALLENGE
        and was.channel_id
        and was.channel_id != place_of(match).card_channel_id
        and wall < old.active_at + ARCHIVE_AFTER
        and delivery.api.audiences(was.guild_id).channel_may_see(was.room_id, place_of(match))
        and not await history.is_repeated(delivery.db, match, wall)
    ):
        await delivery.api.require_open(was.channel_id)
        await delivery.api.send(was, was.channel_id, notices.rematch(match), delivery.nonce)


async def with_card(api: DiscordApi, match: Match, nonce: str) -> Match:
    """The match, with its card posted if missing. A competition's game needs no card."""
    return match if match.competition or place_of(match).card_id else await _post(api, match, nonce)


async def competition_place(api: DiscordApi, match: Match) -> Place | None:
    if match.competition is None:
        return None
    return await competitions.place(api.host.db, match.competition)


async def _has_people_to_ping(api: DiscordApi, match: Match) -> bool:
    place, host = place_of(match), api.host
    # A mention would let its reader into a private thread.
    return (
        is_open_to_anyone(match)
        and not place.private
        and await challenge_pings.any_due(host.db, place.guild_id, match.id, host.now().wall)
    )


async def _card_of(api: DiscordApi, match: Match) -> Screen:
    place = place_of(match)
    if place.has_thread and not api.audiences(place.guild_id).card_may_tell_of(place):
        return cards.without_details(match)
    changes = await ratings.changes_in(api.host.db, match.id)
    presenter = presenter_for(api.host.hooks, match)
    own = presenter.buttons(match) if presenter else []
    return cards.card(match, api.host.now(), changes, await competition_place(api, match), own)


async def _post(api: DiscordApi, match: Match, nonce: str) -> Match:
    card = await _card_of(api, match)
    if card.pings and await history.is_repeated(api.host.db, match, api.host.now().wall):
        card = cards.challenge(match, api.host.now(), ping=False)
    card_id = await api.send(place_of(match), place_of(match).card_channel_id, card, f"{nonce}c")
    return await receipts.card_posted(api.host, match, card_id)
