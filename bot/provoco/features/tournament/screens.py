"""A tournament's one card, with its crosstable, and its announcements."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from provoco.base.rules.players import Player
from provoco.chat.screens import common, markdown
from provoco.chat.screens.controls import Control
from provoco.chat.screens.markdown import bold, lines
from provoco.chat.screens.screen import Screen, Tone
from provoco.competition import controls as competition_controls
from provoco.features.tournament import controls
from provoco.features.tournament.rules.round_robin import Standing
from provoco.features.tournament.rules.tournaments import FEWEST, MOST, CalledOff, Stage, Tournament
from provoco.match.rules.challenges import may_be_rated
from provoco.match.screens import cards, links, wording
from provoco_engine.text import Joined, Pattern, Plural, Text, Words
from provoco_engine.words import all_of, series


def title(tournament: Tournament) -> Words:
    return tournament.competition.title(tournament.opening.variant)


def link(tournament: Tournament) -> Text:
    variant = tournament.opening.variant
    return wording.competition_link(tournament.competition, variant, tournament.place)


def post_name(tournament: Tournament) -> Text:
    """The title of the card's forum post. It has the number, since two may share a name."""
    return Pattern("🏆 {title} ({number})", title=title(tournament), number=tournament.id)


def summary(tournament: Tournament) -> Text:
    """A line for the list of finished tournaments."""
    count = len(tournament.entrants)
    if tournament.stage is not Stage.OVER:
        outcome = Text("It was called off.")
    elif len(tournament.winners) > 2:  # Sixteen names would crowd out the list.
        outcome = Text("First place was shared.")
    else:
        outcome = _verdict(tournament)
    players = Plural("{count} player", "{count} players", count=count)
    return Joined(" · ", [link(tournament), players, outcome])


def card(tournament: Tournament) -> Screen:
    variant, number = tournament.opening.variant, tournament.id
    game = wording.with_options(variant.title, variant)
    rated = Text("rated") if may_be_rated(tournament.opening) else Text("unrated")
    terms = [
        Text("Double round robin of {game}, {rated}.", game=game, rated=rated)
        if tournament.double
        else Text("Single round robin of {game}, {rated}.", game=game, rated=rated),
        Text("Clock: {clock}.", clock=tournament.control.words),
        None if tournament.commentary else cards.NO_COMMENTARY,
    ]
    headline = Text(
        "🏆 {tournament}, organised by {player}",
        tournament=title(tournament),
        player=tournament.organiser.label,
    )
    leave, cancel = controls.LEAVE.button(number, 0), controls.CALL_OFF.button(number, 0)
    games = competition_controls.COMPETITION_GAMES.button(*tournament.competition.subject, 0)
    remove = controls.ENTRANTS.button(number)
    if tournament.stage is Stage.OPEN:
        names = [each.label for each in tournament.entrants]
        text = lines(
            *terms,
            Plural(
                "Up to {count} game each at a time.",
                "Up to {count} games each at a time.",
                count=tournament.at_once,
            ),
            _how_it_starts(tournament),
            Text(
                "**Players ({joined} of {most}):** {players}",
                joined=len(names),
                most=MOST,
                players=series(names) if names else Text("be the first!"),
            ),
        )
        rows: list[list[Control]] = [
            [controls.JOIN.button(number), leave, links.RULES.button(variant.name, 0)],
            [controls.START.button(number), remove, cancel],
        ]
        return Screen(text, rows=rows, tone=Tone.PLAY, headline=headline)
    download = controls.DOWNLOAD_TOURNAMENT.button(number)
    if tournament.stage is Stage.CANCELLED:
        table = _crosstable(tournament) if tournament.pairings else []
        advice = Text("Start another with /tournament.")
        text = lines(markdown.sentences(_why_called_off(tournament), advice), *table)
        played = any(each.result for each in tournament.pairings)
        return Screen(text, rows=[[games, download]] if played else [], headline=headline)
    settled = sum(each.is_settled(tournament.withdrawn) for each in tournament.pairings)
    over = tournament.stage is Stage.OVER
    status = (
        bold(_verdict(tournament))
        if over
        else Text(
            "{settled} of {total} games are settled.",
            settled=settled,
            total=len(tournament.pairings),
        )
    )
    waiting = None
    if tournament.has_games_to_open:
        waiting = Text("More open as these end.")
    text = lines(*terms, markdown.sentences(status, waiting), *_crosstable(tournament))
    return Screen(
        text,
        rows=[[games, download]] if over else [[games, leave], [remove, cancel]],
        tone=Tone.DONE if over else Tone.PLAY,
        headline=headline,
    )


def started(tournament: Tournament, told: Sequence[Player]) -> Screen:
    news = Text("🏆 {tournament} has started.", tournament=title(tournament))
    return Screen(
        lines(Text("I'll ping you when it's your move."), link(tournament)),
        rows=[[competition_controls.COMPETITION_GAMES.button(*tournament.competition.subject, 0)]],
        tone=Tone.PLAY,
        headline=markdown.sentences(news, wording.mentions(told)),
        pings=told,
    )


def removed(player: Player, by: Words, tournament: Tournament, told: Sequence[Player]) -> Screen:
    news = Text(
        "🏆 {player} was removed from {tournament} by {moderator}.",
        player=player.label,
        tournament=title(tournament),
        moderator=by,
    )
    headline = markdown.sentences(news, wording.mentions(told))
    return Screen(link(tournament), headline=headline, pings=told)


def no_shows(tournament: Tournament, told: Sequence[Player]) -> Screen:
    headline = Text(
        "{you}, two of your games in {tournament} never began, so I've withdrawn you from it.",
        you=wording.mentions(told),
        tournament=title(tournament),
    )
    buttons = [links.LADDER.button(""), common.MY_GAMES.button()]
    return Screen(link(tournament), rows=[buttons], headline=headline, pings=told)


def announcement(tournament: Tournament, told: Sequence[Player]) -> Screen:
    over = Text("🏆 {tournament} is over.", tournament=title(tournament))
    headline = markdown.sentences(over, _verdict(tournament), wording.mentions(told))
    text = lines(*_ranking(tournament)[:3], Text("The crosstable: {link}", link=link(tournament)))
    return Screen(text, tone=Tone.DONE, headline=headline, pings=told)


def correction(tournament: Tournament, match_id: int, by: Words, told: Sequence[Player]) -> Screen:
    news = Text(
        "🏆 A correction to {tournament}: {moderator} annulled game #{number}.",
        moderator=by,
        tournament=title(tournament),
        number=match_id,
    )
    headline = markdown.sentences(news, _verdict(tournament), wording.mentions(told))
    return replace(announcement(tournament, told), headline=headline)


def called_off(tournament: Tournament, told: Sequence[Player]) -> Screen:
    news = Text("🏆 {tournament} is off.", tournament=title(tournament))
    headline = markdown.sentences(news, _why_called_off(tournament), wording.mentions(told))
    text = lines(
        Text("Any games under way go on as ordinary games.") if tournament.pairings else None,
        Text("Start another with /tournament."),
        link(tournament),
    )
    return Screen(text, headline=headline, pings=told)


def _how_it_starts(tournament: Tournament) -> Text:
    if tournament.starts_at:
        date = markdown.date(tournament.starts_at)
        return Text("It starts {date}, if {fewest} have joined.", date=date, fewest=FEWEST)
    who = Text("The organiser starts it, once {fewest} have joined.", fewest=FEWEST)
    if tournament.players_may_start:
        who = Text(
            "Its organiser has left, so any player may start it, once {fewest} have joined.",
            fewest=FEWEST,
        )
    assert tournament.lapses_at is not None
    lapses = Text("If not, it lapses {when}.", when=markdown.ago(tournament.lapses_at))
    return markdown.sentences(who, lapses)


def _why_called_off(tournament: Tournament) -> Text:
    by = tournament.called_off_by
    if by and tournament.called_off is CalledOff.BY_MODERATOR:
        return Text("It was called off by {player}, a moderator.", player=by.label)
    if by and tournament.called_off is CalledOff.BY_ROLE:
        return Text("It was called off by {player}.", player=by.label)
    return {
        CalledOff.BY_ORGANISER: Text(
            "It was called off by {player}, its organiser.", player=tournament.organiser.label
        ),
        CalledOff.BY_MODERATOR: Text("It was called off by a moderator."),
        CalledOff.TOO_FEW: Text(
            "It was called off because it needed {fewest} players by its start, and had {joined}.",
            fewest=FEWEST,
            joined=len(tournament.entrants),
        ),
        CalledOff.LAPSED: Text("It lapsed, as nobody started it."),
        CalledOff.BOT_REMOVED: Text("It was called off because I was removed from the server."),
        None: Text("It was called off."),
    }[tournament.called_off]


def _verdict(tournament: Tournament) -> Text:
    names = [each.label for each in tournament.winners]
    if len(names) > 1:
        return Text("{players} share first place!", players=all_of(names))
    return Text("{player} wins!", player=names[0]) if names else Text("Nobody won it.")


def _crosstable(tournament: Tournament) -> list[Text]:
    about_sb = Text(
        "SB (Sonneborn-Berger) breaks ties: the points of everyone you beat, plus half the "
        "points of everyone you drew with."
    )
    return [*_ranking(tournament), _grid(tournament.standings), about_sb]


def _ranking(tournament: Tournament) -> list[Text]:
    names = {each.id: each.label for each in tournament.entrants}
    return [
        Joined(
            " · ",
            [
                Pattern(
                    "`{letter}` **{player}** {points}",
                    letter=letter,
                    player=names[row.player_id],
                    points=_halves(row.points),
                ),
                Text("SB {score:g}", score=row.sonneborn_berger),
                Text("withdrawn") if row.player_id in tournament.withdrawn else None,
                Text("no moves") if row.points and row.is_absent else None,
            ],
        )
        for letter, row in zip(ascii_uppercase, tournament.standings, strict=False)
    ]


def _grid(table: list[Standing]) -> Text:
    """The crosstable's grid. Letters stand for the players, so that it fits a phone."""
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
    grid = "\n".join(" ".join(cell.rjust(width) for cell in row) for row in cells)
    return Pattern("```\n{grid}\n```", grid=grid)


def _halves(points: float) -> str:
    return "½" if points == 0.5 else f"{points:g}".replace(".5", "½")
