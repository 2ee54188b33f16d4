"""The released command line and settings, which operators' scripts and service files rely on."""

import re
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from importlib.metadata import EntryPoint

import pytest
from PIL import Image

from tests.games import DATA
from tests.loopback.process import ROOT
from tests.loopback.stand_in import TOKEN

ENTRY_POINT = "provoco.cli:main"
FLAGS = {
    "run": [],
    "demo": ["--port", "--no-browser", "--language"],
    "show": ["--at", "--out"],
    "check": [],
    "backup": [],
    "health": [],
}


@pytest.fixture(autouse=True)
def no_settings(tmp_path, monkeypatch):
    """With no token, nothing here can get as far as connecting."""
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DISCORD_TOKEN_FILE", "PROVOCO_DATABASE"):
        monkeypatch.delenv(name, raising=False)


def provoco(*arguments):
    """Gives the status of `python -m provoco`, and all that it printed."""
    command = [sys.executable, "-m", "provoco", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout + done.stderr


def test_the_installed_command_keeps_its_entry_point():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["scripts"]["provoco"] == ENTRY_POINT


@pytest.mark.parametrize("subcommand", FLAGS)
def test_a_subcommand_keeps_its_flags(subcommand, monkeypatch, capsys):
    main = EntryPoint("provoco", ENTRY_POINT, "console_scripts").load()
    monkeypatch.setattr(sys, "argv", ["provoco", subcommand, "--help"])
    with pytest.raises(SystemExit) as ended:
        main()
    assert ended.value.code == 0
    assert set(re.findall(r"--[\w-]+", capsys.readouterr().out)) >= set(FLAGS[subcommand])


def test_demo_takes_a_number_for_its_port_and_nothing_for_no_browser():
    # The stray flag stops it short of serving. Only what it doesn't understand is listed.
    status, output = provoco("demo", "--no-browser", "--port", "8000", "--stray")
    assert status == 2 and output.endswith("unrecognized arguments: --stray\n")


def test_show_takes_a_record_a_move_and_a_picture(tmp_path):
    (tmp_path / "game.txt").write_text('[Game "Differo"]\nc2-c3 f6-f5')
    assert provoco("show", "game.txt")[0] == 0
    assert provoco("show", "game.txt", "--at", "1", "--out", "game.gif")[0] == 0
    with Image.open(tmp_path / "game.gif") as replay:
        assert replay.n_frames == 2


@pytest.mark.parametrize("source", ["default", "environment", ".env"])
def test_backup_copies_the_database_that_the_setting_names(source, tmp_path, monkeypatch):
    name = "provoco.db" if source == "default" else "games.db"
    (tmp_path / name).write_bytes((DATA / "format-1.db").read_bytes())
    if source == "environment":
        monkeypatch.setenv("PROVOCO_DATABASE", name)
    if source == ".env":
        (tmp_path / ".env").write_text(f"PROVOCO_DATABASE={name}")
    assert provoco("backup", "copy.db")[0] == 0
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT count(*) FROM matches").fetchall() == [(27,)]


@pytest.mark.parametrize(("subcommand", "cause"), [("run", "No token"), ("health", "No bot")])
def test_a_subcommand_needs_no_arguments_and_fails_with_status_1(subcommand, cause):
    status, output = provoco(subcommand)
    assert status == 1 and cause in output


async def test_check_takes_the_token_from_either_setting(bot, monkeypatch):
    assert (await bot.finish("check"))[0] == 0  # with DISCORD_TOKEN
    (bot.folder / "token.txt").write_text(f"{TOKEN}\n")
    monkeypatch.setenv("DISCORD_TOKEN_FILE", "token.txt")
    assert (await bot.finish("check", token=""))[0] == 0
