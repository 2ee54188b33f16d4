"""A tournament's one card, with its crosstable, and the announcement of its winner."""

from string import ascii_uppercase

from provoco.core.challenges import may_be_rated
from provoco.core.round_robin import Standing
from provoco.core.tournaments import FEWEST, MOST, Stage, Tournament
from provoco.ui.messages import controls, wording
from provoco.ui.messages.screen import Control, Screen, Tone
from provoco.ui.messages.wording import lines
from provoco_engine.words import counted, listed


def plain_title(tournament: Tournament) -> str:
    return tournament.name or f"{tournament.opening.variant.title} tournament"


def title(tournament: Tournament) -> str:
    return wording.escape(plain_title(tournament))


def link(tournament: Tournament) -> str:
    place = tournament.place
    return f"[{title(tournament)}](<{wording.url(place.guild_id, place.home_id, place.card_id)}>)"


def card(tournament: Tournament) -> Screen:
    variant, number = tournament.opening.variant, tournament.id
    kind = f"{'Double' if tournament.double else 'Single'} round robin"
    rated = "rated" if may_be_rated(tournament.opening) else "unrated"
    terms = [
        f"{kind} of {variant.title}{wording.options_of(variant)}, {rated}.",
        f"Clock: {tournament.control}.",
    ]
    headline = f"🏆 {title(tournament)}, organised by {wording.name(tournament.organiser)}"
    leave, cancel = controls.LEAVE.button(number, 0), controls.CALL_OFF.button(number, 0)
    if tournament.stage is Stage.OPEN:
        starts_at = tournament.starts_at
        text = lines(
            *terms,
            f"Up to {counted(tournament.at_once, 'game')} each at a time.",
            f"It starts {wording.date(starts_at)}, if {FEWEST} have joined."
            if starts_at
            else f"The organiser starts it, once {FEWEST} have joined.",
            f"**Players ({len(tournament.entrants)} of {MOST}):** "
            + (", ".join(map(wording.name, tournament.entrants)) or "be the first!"),
        )
        rows: list[list[Control]] = [
            [controls.JOIN.button(number), leave, controls.RULES.button(variant.name, 0)],
            [controls.START.button(number), cancel],
        ]
        return Screen(text, rows=rows, tone=Tone.PLAY, headline=headline)
    if tournament.stage is Stage.CANCELLED:
        return Screen("It was called off. Start another with /tournament.", headline=headline)
    settled = sum(each.is_settled(tournament.withdrawn) for each in tournament.pairings)
    over = tournament.stage is Stage.OVER
    status = (
        f"**{_verdict(tournament)}**"
        if over
        else f"{settled} of {len(tournament.pairings)} games are settled. Use /watch to follow it."
    )
    text = lines(*terms, status, *_ranking(tournament), _grid(tournament.standings))
    return Screen(
        text,
        rows=[] if over else [[leave, cancel]],
        tone=Tone.DONE if over else Tone.PLAY,
        headline=headline,
    )


def announcement(tournament: Tournament) -> Screen:
    mentions = " ".join(map(wording.mention, tournament.winners))
    headline = f"🏆 {title(tournament)} is over. {_verdict(tournament)} {mentions}"
    text = lines(*_ranking(tournament)[:3], f"The crosstable: {link(tournament)}")
    return Screen(text, tone=Tone.DONE, headline=headline.strip(), pings=tournament.winners)


def _verdict(tournament: Tournament) -> str:
    names = [wording.name(each) for each in tournament.winners]
    if not names:
        return "Nobody won it."
    return f"{names[0]} wins!" if len(names) == 1 else f"{listed(names)} share first place!"


def _ranking(tournament: Tournament) -> list[str]:
    names = {each.id: wording.name(each) for each in tournament.entrants}
    return [
        f"`{letter}` **{names[row.player_id]}** {_halves(row.points)} · SB {row.sonneborn_berger:g}"
        + (" · withdrew" if row.player_id in tournament.withdrawn else "")
        for letter, row in zip(ascii_uppercase, tournament.standings, strict=False)
    ]


def _grid(table: list[Standing]) -> str:
    """Letters stand for the players, so that it stays narrow enough for a phone."""
    letters = ascii_uppercase[: len(table)]
    cells = [["", *letters]]
    for letter, row in zip(letters, table, strict=True):
        scores = {player_id: _halves(points) for player_id, points in row.against.items()}
        cells.append(
            [
                letter,
                *("×" if other is row else scores.get(other.player_id, "·") for other in table),
            ]
        )
    width = max(len(cell) for row in cells for cell in row)
    return lines("```", *(" ".join(cell.rjust(width) for cell in row) for row in cells), "```")


def _halves(points: float) -> str:
    return "½" if points == 0.5 else f"{points:g}".replace(".5", "½")
