import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from provoco.cli import main
from provoco.cli.run import slow_search
from provoco_engine import compiled
from tests.engine.test_records import CLEAN


def provoco(*arguments, cwd, **settings):
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "PROVOCO_"))}
    command = [sys.executable, "-m", "provoco", *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=clean | settings, capture_output=True, encoding="utf-8", timeout=60
    )


# Each of these fails before any connection is tried.
@pytest.mark.parametrize(
    ("dotenv", "cause"),
    [
        ("", "No token"),
        ("DISCORD_TOKEN_FILE=absent", "Can't read absent"),
        ("\ufeffDISCORD_TOKEN=t\r\nPROVOCO_DATABASE=.env/provoco.db", "doesn't exist"),
    ],
)
def test_run_ends_with_one_plain_line(tmp_path, dotenv, cause):
    (tmp_path / ".env").write_text(dotenv, "utf-8")
    done = provoco("run", cwd=tmp_path)
    [line] = done.stderr.splitlines()
    assert cause in line and done.returncode == 1


def test_show_prints_and_draws_a_record(tmp_path):
    (tmp_path / "game.txt").write_text(CLEAN.replace("ann", "a\x1bnn"), "utf-16")
    done = provoco("show", "game.txt", "--out", "game.gif", cwd=tmp_path)
    assert "ann vs bo, 4 moves\nResult: *\nAfter move 4: White to move." in done.stdout
    assert done.stdout.count("(W)") == done.stdout.count("(B)") == 2
    with Image.open(tmp_path / "game.gif") as replay:
        assert replay.n_frames == 5
    done = provoco("show", "game.txt", "--at", 1, "--out", "one.png", cwd=tmp_path)
    assert "(B)" not in done.stdout and (tmp_path / "one.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.txt"], "Can't read absent.txt"),
        (["bad.txt"], "Line 8, move 3: d3 is taken"),
        (["game.txt", "--at", 5], "from 0 to 4"),
        (["game.txt", "--out", "game.jpg"], ".png or .gif"),
        (["game.txt", "--out", "absent/game.png"], "Can't write"),
    ],
)
def test_show_names_what_is_wrong(tmp_path, arguments, cause):
    (tmp_path / "game.txt").write_text(CLEAN)
    (tmp_path / "bad.txt").write_text(CLEAN.replace("c3", "d3"))
    done = provoco("show", *arguments, cwd=tmp_path)
    [line] = done.stderr.splitlines()
    assert cause in line and done.returncode == 1


def test_show_is_quiet_when_its_reader_has_gone(tmp_path):
    (tmp_path / "game.txt").write_text(CLEAN)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "provoco", "show", "game.txt", "--out", "game.png"]
    done = subprocess.run(command, cwd=tmp_path, stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert done.stderr == b"" and (tmp_path / "game.png").exists()


def test_show_prints_a_name_whatever_the_locale(tmp_path):
    (tmp_path / "game.txt").write_text(CLEAN.replace("ann", "藤井"), "utf-8")
    assert (
        "藤井 vs bo" in provoco("show", "game.txt", cwd=tmp_path, PYTHONIOENCODING="cp1252").stdout
    )


def test_version(tmp_path):
    project = tomllib.loads(Path(__file__).parents[1].joinpath("pyproject.toml").read_text("utf-8"))
    assert provoco("--version", cwd=tmp_path).stdout == f"provoco {project['project']['version']}\n"


@pytest.mark.parametrize("absent", ["simcord", "linkify_it"])
def test_the_demo_names_the_extra_that_it_lacks(tmp_path, absent):
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules[{absent!r}] = None")
    done = provoco("demo", "--no-browser", cwd=tmp_path, PYTHONPATH=str(tmp_path))
    assert done.stderr == 'The demo needs its extra. In the checkout: pip install ".[demo]"\n'


@pytest.mark.parametrize("is_compiled", [True, False])
def test_an_operator_is_told_if_the_search_is_not_compiled(monkeypatch, is_compiled):
    monkeypatch.setattr(compiled, "IS_COMPILED", is_compiled)
    assert ("Install a C compiler" in (slow_search() or "")) != is_compiled


def test_a_folder_that_this_user_may_not_enter_is_named_in_one_line(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PROVOCO_DATABASE", raising=False)
    monkeypatch.setattr(Path, "is_file", refuse)  # Root may enter any.
    monkeypatch.setattr(sys, "argv", ["provoco", "health"])
    with pytest.raises(SystemExit, match=f"may not use {tmp_path}/.env. Run it as"):
        main()
