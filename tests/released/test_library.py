"""The names in each package's `__all__`, and how they are called."""

import inspect
from inspect import Parameter

import pytest

import provoco
import provoco_engine as engine

ANY = object()  # an optional argument whose default is not promised

# Each lambda is there only for its signature.
SIGNATURES = {
    (provoco, "create_bot"): lambda database_path, wait=None, heartbeat=30.0, shards=None: None,
    (engine, "IllegalMove"): lambda message, *marks: None,
    (engine, "Outcome"): lambda winner, reason: None,
    (engine, "Piece"): lambda side, height=1: None,
    (engine, "Position"): lambda variant, state: None,
    (engine, "Record"): lambda tags, moves, position: None,
    (engine, "best_move"): lambda position, seconds=1.0, nodes=None, seed=None: None,
    (engine, "read_record"): lambda source: None,
    (engine, "start"): lambda game, **options: None,
    (engine, "write_record"): lambda record: None,
}
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def positional(parameters):
    return [name for name, each in parameters.items() if each.kind <= Parameter.VAR_POSITIONAL]


@pytest.mark.parametrize(("package", "name"), SIGNATURES, ids=[name for _, name in SIGNATURES])
def test_a_name_is_exported_and_takes_the_released_arguments(package, name):
    assert name in package.__all__
    released = inspect.signature(SIGNATURES[package, name]).parameters
    current = inspect.signature(getattr(package, name)).parameters
    assert positional(current)[: len(positional(released))] == positional(released)
    for old in released.values():
        new = current[old.name]
        assert new.kind == old.kind
        if old.default is ANY:
            assert new.default is not Parameter.empty
        elif old.default is not Parameter.empty:
            assert new.default == old.default
    for added in (current[each] for each in current.keys() - released.keys()):
        assert added.default is not Parameter.empty or added.kind in VARIADIC


@pytest.mark.parametrize("name", ["BadRecord", "IllegalMove", "UnreadableMove"])
def test_an_error_is_a_value_error_made_from_plain_text(name):
    error = getattr(engine, name)("Try {c4}.")
    assert name in engine.__all__ and isinstance(error, ValueError) and str(error) == "Try {c4}."


def test_the_sides_keep_their_names_and_values():
    assert "Side" in engine.__all__
    assert {side.name: side for side in engine.Side} == {"WHITE": "white", "BLACK": "black"}
