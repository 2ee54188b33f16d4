"""Why a line in a puzzle wins or doesn't, in words."""

from collections.abc import Sequence
from functools import reduce

from provoco.chat.screens.markdown import block, bold, bullet, sentences
from provoco.features.puzzles.rules.ideas import Idea, Threat, gains
from provoco.match.screens import wording
from provoco_engine import Position
from provoco_engine.moves import in_words, move_name
from provoco_engine.text import Plural, Text, Words
from provoco_engine.values import PASS
from provoco_engine.words import all_of, one_of


def why_it_wins(idea: Idea) -> Text:
    """The key move, the defence, and the end."""
    position, (key, *rest) = idea.position, idea.line
    points = [sentences(Text("The key is **{move}**.", move=move_name(key)), _point_of(idea))]
    if _without_closing_passes(rest):
        points.append(_why_the_defence_fails(idea))
    last = _without_closing_passes(idea.line)[-1]
    outcome = reduce(Position.play, idea.line, position).outcome
    assert outcome is not None
    points.append(Text("The game ends after {move}: {why}.", move=move_name(last), why=outcome.why))
    return block(map(bullet, points))


def why_it_fails(idea: Idea, moves_left: int | None) -> Text:
    """The try, the reply, and how things then stand."""
    position, (move, *rest) = idea.position, idea.line
    points = [sentences(_move_in_words(position, move, Text("You")), _point_of(idea))]
    if _without_closing_passes(rest):
        after = position.play(move)
        points.append(
            sentences(_move_in_words(after, rest[0], after.turn.noun), _point_of_reply(idea))
        )
    outcome, further = (
        reduce(Position.play, idea.line, position).outcome,
        _without_closing_passes(rest[1:]),
    )
    if outcome and further:
        line = wording.sequence(further)
        points.append(Text("After {line}, the game would end: {why}.", line=line, why=outcome.why))
    elif outcome:
        points.append(Text("The game would end: {why}.", why=outcome.why))
    elif not rest or moves_left is None:
        steps, after = position.follow(move)
        points = [
            _move_in_words(position, move, Text("You")),
            position.variant.wording.why_no_win(after.state, steps),
        ]
    else:
        points.append(
            Plural(
                "After that, you can't win on your next move.",
                "After that, you can't force a win in {count} more moves.",
                count=moves_left - 1,
            )
        )
    return block(map(bullet, points))


def listed(moves: Sequence[str]) -> Text:
    return wording.sequence(_without_closing_passes(moves))


def _point_of(idea: Idea) -> Text | None:
    threat = idea.threat
    if threat is None:
        return idea.point.words if idea.point else None
    if not threat.moves:
        return Text("It makes no threat that is quick enough.")
    moves = _any_of(threat.moves)
    if threat.within == 1:
        return Text("It threatens to win at once with {moves}.", moves=moves)
    return Text(
        "It threatens to win in {count} moves, starting with {moves}.",
        count=threat.within,
        moves=moves,
    )


def _point_of_reply(idea: Idea) -> Text:
    after, reply = idea.position.play(idea.line[0]), idea.line[1]
    stops = idea.threat and idea.threat.stopped and not after.play(reply).outcome
    counter = idea.counter and Text(
        "It threatens to win at once with {moves}.", moves=move_name(idea.counter)
    )
    effect = next((fact.words for fact in gains(after, reply)), None)
    return sentences(Text("That stops it.") if stops else None, counter, effect)


def _why_the_defence_fails(idea: Idea) -> Text:
    after, (_, reply, follow_up, *_) = idea.position.play(idea.line[0]), [*idea.line, PASS]
    side, threat = after.turn.noun, idea.threat
    if reply == PASS:
        return Text("{side} has no legal move, and passes.", side=side)
    if threat is None:
        return Text("Nothing saves {side}, who tries {move}.", side=side, move=move_name(reply))
    is_unannounced = len(threat.stopped) < len(threat.moves) and follow_up not in threat.moves
    return sentences(
        _against(threat, side, move_name(reply), bold(move_name(follow_up))),
        _other_defences(idea) if threat.moves and not threat.stopped else None,
        Text("The solution goes on with {move}.", move=move_name(follow_up))
        if is_unannounced
        else None,
    )


def _other_defences(idea: Idea) -> Text:
    if not idea.parry:
        return Text("No move can.")
    parry, win = map(move_name, idea.parry)
    return Text("{parry} would, but it loses to {move}.", parry=parry, move=win)


def _against(threat: Threat, side: Words, reply: Words, follow_up: Words) -> Text:
    left = [each for each in threat.moves if each not in threat.stopped]
    if not threat.moves:
        return Text(
            "But {side} must move, and every move opens a way: {reply} allows {move}.",
            side=side,
            reply=reply,
            move=follow_up,
        )
    if not left:
        return Text(
            "{side} stops that with {reply}, but then {move} wins by force.",
            side=side,
            reply=reply,
            move=follow_up,
        )
    if threat.stopped:
        return Text(
            "{side}'s {reply} stops {stopped} for now, but not {left}.",
            side=side,
            reply=reply,
            stopped=all_of(map(move_name, threat.stopped)),
            left=_any_of(left),
        )
    return Text(
        "{side}'s {reply} doesn't stop that.",
        side=side,
        reply=reply,
    )


def _any_of(moves: Sequence[str]) -> Text:
    return one_of(map(move_name, moves))


def _move_in_words(position: Position, move: str, player: Words) -> Text:
    return Text("{action}.", action=in_words(position, move, player))


def _without_closing_passes(moves: Sequence[str]) -> Sequence[str]:
    last = max((number for number, move in enumerate(moves, 1) if move != PASS), default=0)
    return moves[:last]
