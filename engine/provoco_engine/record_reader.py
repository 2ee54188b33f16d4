"""Reads records as people save and type them, and refuses to guess."""

import json
import re
from bisect import bisect_left
from collections import defaultdict, deque
from itertools import groupby, islice

from provoco_engine.errors import BadOption, BadRecord, IllegalMove
from provoco_engine.games import GAMES, start
from provoco_engine.notation import unformatted
from provoco_engine.position import Position
from provoco_engine.position_reader import read_position
from provoco_engine.record_numbers import Numbering
from provoco_engine.record_tokens import Kind, Scan, Token, fault, result_spelled, scan
from provoco_engine.records import RESULTS, UNFINISHED, LeftOut, Record, is_annulled, variant_tags
from provoco_engine.text import Text
from provoco_engine.values import SKIP, Step
from provoco_engine.words import one_of, quoted

MAX_SIZE = 512 * 1024
TOO_LARGE = Text(
    "A record has at most {limit} KB. Keep one game to a file.", limit=MAX_SIZE // 1024
)
IS_A_ZIP = Text("That's a zip. Unpack it, and use one of the records in it.")
USUAL_TAGS = ("Game", "Position", "White", "Black", "Date", "Result", "Termination")


LONGEST_RESULT = 6  # tokens, as in "White wins on time"
_POSITION = re.compile(r"(?=.*[.wb])(?:[.wb0-9]++/){4,}+[.wb0-9]")


def read_record(source: str | bytes) -> Record:
    """Check a record and play it through. A `BadRecord` names the line, move and cause."""
    scanned = scan(_as_text(source))
    waiting = deque(scanned.tokens)
    tags = _read_tags(waiting)
    begun_at: list[int] = []  # how many tokens come before each move's first step
    position = opening = _opening(tags)
    moves: list[str] = []
    numbering = Numbering(position.turn, starts_anywhere="Position" in tags)
    while waiting and waiting[0].kind is not Kind.RESULT:
        if len(waiting) <= LONGEST_RESULT:
            _check_ending(waiting, len(moves) + 1)
        if waiting[0].kind is Kind.NUMBER:
            numbering.check(waiting[0], len(moves) + 1)
        begun_at.append(len(scanned.tokens) - len(waiting) + (waiting[0].kind is Kind.NUMBER))
        move, position = _read_move(waiting, position, len(moves) + 1)
        moves.append(move)
    values = {name: tag.value for name, tag in tags.items()} | variant_tags(position.variant)
    if "Position" in values:
        values["Position"] = opening.text
    values["Result"] = _read_result(waiting, tags.get("Result"), position)
    if is_annulled(values):  # The first release exported these with the board's result.
        values["Result"] = UNFINISHED
    title = set() if scanned.tokens[0].kind is Kind.TAG else {LeftOut.TITLE}
    comments = _comments(scanned, begun_at)
    return Record(values, tuple(moves), position, comments, frozenset(scanned.left_out | title))


def _comments(scanned: Scan, begun_at: list[int]) -> dict[int, str]:
    """Each goes with the last move that was begun before it."""
    texts: dict[int, list[str]] = defaultdict(list)
    for tokens_before, comment in scanned.comments:
        if comment.strip():
            texts[bisect_left(begun_at, tokens_before)].append(comment.strip())
    return {number: " ".join(each) for number, each in texts.items()}


def _check_ending(ending: deque[Token], number: int) -> None:
    """What follows the last move may be a result in a form that we don't know."""
    kinds, text = {token.kind for token in ending}, " ".join(token.text for token in ending)
    if kinds - {Kind.NUMBER} == {Kind.OTHER} and "{" not in text:
        cause = Text(
            "I can't read {text} as a move or a result. Write a move like b2-b5 or e5, a result "
            "as {results}, and remarks in {{braces}}.",
            text=quoted(text),
            results=one_of(RESULTS.values()),
        )
        raise fault(ending[0].line, cause, number)


def _as_text(source: str | bytes) -> str:
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        raise BadRecord(IS_A_ZIP)
    if isinstance(source, bytes) and source.startswith((b"GIF8", b"\x89PNG")):
        raise BadRecord(Text("That's a picture. Export the game as a record instead."))
    if len(source) > MAX_SIZE or (
        isinstance(source, str) and len(source.encode(errors="replace")) > MAX_SIZE
    ):
        raise BadRecord(TOO_LARGE)
    if isinstance(source, str):
        return source.removeprefix("\ufeff")
    try:
        return source.decode(json.detect_encoding(source))  # UTF-8, -16 or -32, BOM or not
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        raise BadRecord(
            Text("Line {line}: that isn't Unicode text. Save the file as UTF-8.", line=line)
        ) from None


def option_tags() -> set[str]:
    return {option.name.capitalize() for game in GAMES.values() for option in game.options}


def _read_tags(waiting: deque[Token]) -> dict[str, Token]:
    if not any(token.kind is Kind.TAG for token in waiting):
        raise BadRecord(Text('Line 1: the record has no tags. Begin with one like [Game "Name"].'))
    title = []
    while waiting[0].kind is not Kind.TAG:
        title.append(waiting.popleft())
    tags: dict[str, Token] = {}
    known = {*USUAL_TAGS, *option_tags()}
    for _, line in groupby(title, key=lambda token: token.line):
        _check_title(list(line), known)
    while waiting and waiting[0].kind is Kind.TAG:
        tag = waiting.popleft()
        name = _name_of(tag, known)
        if tags.setdefault(name, tag).value != tag.value:
            raise fault(tag.line, Text("there are two different {name} tags. Keep one.", name=name))
    if waiting and waiting[0].text.startswith("["):
        raise fault(waiting[0].line, Text('I can\'t read that tag. Write it like [White "ann"].'))
    setup = next((tag for name, tag in tags.items() if name.lower() == "setup"), None)
    if setup and setup.value.strip() == "1" and "Position" not in tags:
        raise fault(
            setup.line, Text("SetUp promises a position, and none is given. Add a Position tag.")
        )
    return tags


def _name_of(tag: Token, known: set[str]) -> str:
    """A position under another name, such as chess's FEN, must not pass for a remark."""
    if tag.text.capitalize() in known:
        return tag.text.capitalize()
    is_position = tag.text.upper() == "FEN" or _POSITION.match(unformatted(tag.value))
    return "Position" if is_position else tag.text


def _check_title(line: list[Token], known: set[str]) -> None:
    """Passing over moves or a broken option as a title would give another game."""
    kinds = [token.kind for token in line]
    if kinds[:2] == [Kind.NUMBER, Kind.STEP] or (Kind.STEP in kinds and Kind.OTHER not in kinds):
        raise fault(line[0].line, Text("there are moves above the tags. Put the tags first."))
    text = " ".join(token.text for token in line)
    tag = re.search(r"\[ ?([a-z]+)", text)
    bare_option = re.fullmatch(r"([a-z]+)\W+\w+\W*", text)
    if (tag and tag[1].capitalize() in known) or (
        bare_option and bare_option[1].capitalize() in option_tags()
    ):
        raise fault(line[0].line, Text('I can\'t read that tag. Write it like [White "ann"].'))


def _opening(tags: dict[str, Token]) -> Position:
    if "Game" not in tags:
        raise fault(
            next(iter(tags.values())).line, Text('no tag names the game. Add [Game "Name"].')
        )
    tag = tags["Game"]
    game = unformatted(tag.value)
    options: dict[str, int | str] = {}
    try:
        position = start(game)
        takes_size = any(option.name == "size" for option in GAMES[position.variant.name].options)
        if takes_size and "BoardSize" in tags:  # as other programs name it
            tags.setdefault("Size", tags.pop("BoardSize"))
        for name in sorted(option_tags() & tags.keys()):
            tag = tags[name]
            value = unformatted(tag.value)
            options[name.lower()] = int(value) if value.isdecimal() and len(value) < 9 else value
            position = start(game, **options)
        if "Position" in tags:
            tag = tags["Position"]
            position = read_position(position, tag.value)
    except (BadOption, BadRecord) as refusal:
        raise fault(tag.line, refusal.text) from None
    return position


def _read_move(waiting: deque[Token], position: Position, number: int) -> tuple[str, Position]:
    token = waiting.popleft()
    if token.kind is Kind.NUMBER:
        if not waiting or waiting[0].kind in (Kind.NUMBER, Kind.RESULT):
            raise fault(
                token.line, Text("there is a number but no move. Add it, or remove that."), number
            )
        token = waiting.popleft()
    if token.kind is Kind.TAG:
        raise fault(token.line, Text("a tag follows the moves. Keep one game to a file."), number)
    if token.text.startswith("{"):
        raise fault(token.line, Text("a comment is never closed. End it with }}."), number)
    if token.kind is not Kind.STEP:
        raise fault(
            token.line,
            Text(
                "I can't read {text} as a move. Write it like b2-b5 or e5, and put remarks "
                "in {{braces}}.",
                text=quoted(token.text),
            ),
            number,
        )

    steps: list[str] = []
    try:
        while not steps or position.mid_move:
            if not steps:
                steps.append(_spelled(token, waiting, position))
            elif waiting and _continues(waiting, position):
                token = waiting.popleft()
                steps.append(_spelled(token, waiting, position))
            elif token.aside:
                cause = Text(
                    "({step}) may be a variation or part of this move. Remove the parentheses "
                    "to play it, or use {{braces}} to leave it out.",
                    step=token.aside,
                )
                raise fault(token.line, cause, number)
            else:
                steps.append(SKIP)
            position = position.play(steps[-1])
    except IllegalMove as refusal:
        raise fault(token.line, refusal.text, number) from None
    if waiting and waiting[0].text == SKIP and len(steps) == 1:  # There was nothing to skip.
        waiting.popleft()
    return ",".join(steps), position


def _continues(waiting: deque[Token], position: Position) -> bool:
    """Whether the next step belongs to the move in hand. A placement or a pass begins another."""
    first, *rest = islice(waiting, 2)
    step = Step(_spelled(first, deque(rest), position))
    return first.kind is Kind.STEP and (step == SKIP or step.source is not None)


def _spelled(token: Token, waiting: deque[Token], position: Position) -> str:
    """Two bare points on a line are one movement if a piece stands on the first."""
    if waiting and waiting[0].kind is Kind.STEP and waiting[0].line == token.line:
        target = waiting[0].text
        if Step(target).points == (target,) and token.text in position.pieces:
            return f"{token.text}-{waiting.popleft().text}"
    return token.text


def _read_result(waiting: deque[Token], tag: Token | None, position: Position) -> str:
    allowed = [*RESULTS.values(), UNFINISHED]
    claims = [(tag, result_spelled(tag.value))] if tag and tag.value.strip() != "?" else []
    if waiting:
        claims.append((waiting[0], waiting.popleft().text))
    if waiting and all(token.kind is Kind.OTHER for token in waiting):
        raise fault(waiting[0].line, Text("words follow the result. Put them in {{braces}}."))
    if waiting:
        raise fault(waiting[0].line, Text("more follows the result. Keep one game to a file."))
    result = RESULTS[position.outcome.winner] if position.outcome else UNFINISHED
    choices = one_of(allowed)
    for token, claim in claims:
        if claim not in allowed:
            raise fault(
                token.line,
                Text(
                    "{text} isn't a result. Use {choices}.",
                    text=quoted(token.value),
                    choices=choices,
                ),
            )
        if result == UNFINISHED:
            result = claim
        elif claim not in (result, UNFINISHED):
            if position.outcome:
                raise fault(
                    token.line,
                    Text(
                        "the result is {claim}, but the moves give {result}. Correct one.",
                        claim=claim,
                        result=result,
                    ),
                )
            raise fault(
                token.line,
                Text(
                    "the result is {claim}, but the tag says {result}. Correct one.",
                    claim=claim,
                    result=result,
                ),
            )
    return result
