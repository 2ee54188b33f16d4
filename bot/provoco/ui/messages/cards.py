"""The card: a challenge, then a signpost to its game, and at last the result."""

from collections.abc import Mapping

from provoco.core.match import Match, Status
from provoco.core.ratings import RatingChange
from provoco.core.times import Now
from provoco.ui.messages import controls, wording
from provoco.ui.messages.screen import Screen, Tone
from provoco.ui.messages.wording import lines
from provoco_engine import Side


def card(match: Match, now: Now, changes: Mapping[int, RatingChange]) -> Screen:
    if match.status is Status.CHALLENGE:
        return challenge(match, now)
    heading = f"**{wording.full_title(match)}**"
    if match.status is Status.UNPLAYED:
        why = wording.verdict(match).removeprefix("No result: ")
        return Screen(lines(heading, f"{why[0].upper()}{why[1:]} Make a new one with /challenge."))
    headline = f"{wording.title(match)}: {wording.pairing(match)}"
    buttons = [controls.LOOK.button(match.id)]
    if match.status is Status.OVER:
        text = lines(
            f"**{wording.link(match)}** is over.",
            wording.verdict(match),
            rating_line(match, changes),
        )
        return Screen(text, rows=[buttons], tone=Tone.DONE, headline=headline)
    if match.place and match.place.channel_id != match.place.home_id:
        buttons.append(controls.FOLLOW.button(match.id))
    text = lines(f"**{wording.link(match)}** is under way.", *terms(match))
    return Screen(text, rows=[buttons], tone=Tone.PLAY, headline=headline)


def terms(match: Match) -> list[str]:
    rated = "Rated" if match.rated else "Unrated"
    kind = f"{rated} tournament game." if match.tournament_id else f"{rated} game."
    return [f"Goal: {match.position.variant.game.goal}", f"Clock: {match.clock.control}.", kind]


def rating_line(match: Match, changes: Mapping[int, RatingChange]) -> str | None:
    entries = [
        f"{wording.name(player)} {change.after} ({round(change.gain):+})"
        for player in map(match.player, Side)
        if (change := changes.get(player.id))
    ]
    return f"Ratings: {', '.join(entries)}" if entries else None


def challenge(match: Match, now: Now, ping: bool = True) -> Screen:
    challenger, invited = match.player(match.challenger), match.seat(match.challenger.other)
    name, game = wording.name(challenger), match.position.variant
    colours = (
        "drawn at the start" if match.colours_drawn else f"{name} plays {match.challenger.label}"
    )
    lapses = now.wall + (match.expires_at or now.uptime) - now.uptime
    text = lines(
        f"**{wording.full_title(match)}**",
        *terms(match),
        f"Colours: {colours}.",
        f"This challenge lapses {wording.ago(lapses)}.",
    )
    buttons = [
        controls.ACCEPT.button(match.id),
        *([controls.DECLINE.button(match.id)] if invited else []),
        controls.WITHDRAW.button(match.id),
        controls.RULES.button(game.name, 0),
    ]
    if invited is None or not ping:
        whom = wording.name(invited) if invited else "anyone"
        headline = f"{name} challenges {whom} to {game.title}"
        return Screen(text, rows=[buttons], tone=Tone.PLAY, headline=headline)
    headline = f"{wording.mention(invited)}, {name} challenges you to {game.title}"
    return Screen(text, rows=[buttons], tone=Tone.PLAY, headline=headline, pings=[invited])
