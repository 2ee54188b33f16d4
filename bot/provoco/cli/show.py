"""`provoco show`: check a record, print its result and board, and draw it."""

from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from provoco.base.rules.players import printable
from provoco.cli.failure import Failure
from provoco.render.picture import png
from provoco.render.replay import frames_shown, gif
from provoco.render.scene import Scene
from provoco_engine import BadRecord, Position, Record, Side, read_record
from provoco_engine.moves import latest_real_move
from provoco_engine.record_reader import MAX_SIZE
from provoco_engine.records import is_annulled
from provoco_engine.text import Text
from provoco_engine.words import counted

LETTERS = {Side.WHITE: "W", Side.BLACK: "B"}


def show(path: Path, at: int | None, out: Path | None) -> None:
    if out and out.suffix.lower() not in (".png", ".gif"):
        raise Failure(f"Can't tell how to draw {out}. End its name with .png or .gif.")
    record = _read(path)
    last = len(record.moves)
    at = last if at is None else at
    if not 0 <= at <= last:
        raise Failure(f"{path} has no move {at}. Pick one from 0 to {last}.")
    positions = list(accumulate(record.moves[:at], Position.play, initial=record.opening))
    moves = ["", *record.moves]
    scene = Scene.in_replay(positions[at], *latest_real_move(record.moves[:at], at))
    if at == last and is_annulled(record.tags):
        scene = replace(scene, caption=Text("No result"), stopped=True)
    # Drawn first, since a closed pipe ends the command.
    if out and out.suffix.lower() == ".png":
        _write(out, png(scene))
    elif out:
        earlier = [Scene.in_replay(positions[n], n, moves[n]) for n in frames_shown(at + 1)[:-1]]
        _write(out, gif([*earlier, scene]))
    print(_summary(record), f"After move {at}: {scene.heading}.", "", sep="\n")
    print(_diagram(scene.position))


def _write(out: Path, picture: bytes) -> None:
    try:
        out.write_bytes(picture)
    except OSError as error:
        raise Failure(f"Can't write {out}: {error.strerror}.") from None


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return read_record(file.read(MAX_SIZE + 1))
    except OSError as error:
        raise Failure(f"Can't read {path}: {error.strerror}.") from None
    except BadRecord as refusal:
        raise Failure(printable(f"{path}: {refusal}")) from None


def _summary(record: Record) -> str:
    tags, outcome, variant = record.tags, record.position.outcome, record.position.variant
    options = "".join(f", {name} {value}" for name, value in variant.options.items())
    players = " vs ".join(tags.get(side.label, side.label) for side in Side)
    why = outcome.why if outcome and not is_annulled(tags) else tags.get("Termination")
    result = f"{tags['Result']} ({why})" if why else tags["Result"]
    heading = f"{variant.title}{options}: {players}, {counted(len(record.moves), 'move')}"
    return f"{printable(heading)}\nResult: {printable(result)}"


def _diagram(position: Position) -> str:
    """An empty point shows its name, and a piece its colour and any height."""
    pieces, rows = position.pieces, position.variant.board.rows

    def cell(point: str) -> str:
        piece = pieces.get(point)
        if piece is None:
            return point
        return f"({LETTERS[piece.side]}{piece.height if piece.height > 1 else ''})"

    width = 6 * max(map(len, rows))
    lines = ("".join(cell(point).center(6) for point in row) for row in reversed(rows))
    return "\n".join(line.center(width).rstrip() for line in lines)
