"""The card: a challenge, then a signpost to its game, and at last the result."""

from provoco.core.match import Match, Status
from provoco.core.times import Now
from provoco.ui import controls, wording
from provoco.ui.screen import Screen, Tone
from provoco.ui.wording import lines


def card(match: Match, now: Now) -> Screen:
    if match.status is Status.CHALLENGE:
        return _challenge(match, now)
    heading = f"**{wording.full_title(match)}**"
    if match.status is Status.UNPLAYED:
        why = wording.verdict(match).removeprefix("No result: ").capitalize()
        return Screen(lines(heading, f"{why} Make a new one with /challenge."))
    headline = f"{wording.title(match)}: {wording.pairing(match)}"
    buttons = [controls.LOOK.button(match.id)]
    if match.status is Status.OVER:
        text = lines(f"**{wording.link(match)}** is over.", wording.verdict(match))
        return Screen(text, rows=[buttons], tone=Tone.DONE, headline=headline)
    if match.place and match.place.channel_id != match.place.home_id:
        buttons.append(controls.FOLLOW.button(match.id))
    text = lines(f"**{wording.link(match)}** is under way.", *terms(match))
    return Screen(text, rows=[buttons], tone=Tone.PLAY, headline=headline)


def terms(match: Match) -> list[str]:
    return [f"Goal: {match.position.variant.game.goal}", f"Clock: {match.clock.control}."]


def _challenge(match: Match, now: Now) -> Screen:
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
    if invited is None:
        headline = f"{name} challenges anyone to {game.title}"
        return Screen(text, rows=[buttons], tone=Tone.PLAY, headline=headline)
    headline = f"{wording.mention(invited)}, {name} challenges you to {game.title}"
    return Screen(text, rows=[buttons], tone=Tone.PLAY, headline=headline, pings=[invited])
