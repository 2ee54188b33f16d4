"""`.env` as people save and type it."""

import ssl
from pathlib import Path
from unittest.mock import Mock

import aiohttp
import discord
import pytest

from provoco.cli import config
from provoco.cli.failure import Failure
from provoco.cli.run import in_plain_words


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DISCORD_TOKEN_FILE", "PROVOCO_DATABASE"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (r'PROVOCO_DATABASE="data\test.db"', r"data\test.db"),
        (r'PROVOCO_DATABASE="data\\test.db"', r"data\test.db"),
        (r"PROVOCO_DATABASE='\\nas\new.db' # shared", r"\\nas\new.db"),
        (r"export PROVOCO_DATABASE = data\test.db", r"data\test.db"),
        ("PROVOCO_DIR=data\rPROVOCO_DATABASE=${PROVOCO_DIR}/a.db", "data/a.db"),
        ("My settings\n# PROVOCO_DATABASE=old.db\nPROVOCO_DATABASE=ann's.db", "ann's.db"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_path_is_read_as_typed(text, path, encoding):
    Path("data").mkdir()
    Path(".env").write_text(f"DISCORD_TOKEN=t\n{text}\n", encoding)
    assert (config.token(), config.database()) == ("t", Path(path))


@pytest.mark.parametrize(
    "text",
    [
        'PROVOCO_DATABASE="games.db',
        'OTHER="x\nPROVOCO_DATABASE="games.db"',
        "PROVOCO_DATABASE: games.db",
        "PROVOCO_DATABASE＝games.db",
        "set PROVOCO_DATABASE=games.db",
    ],
)
def test_a_line_that_cannot_be_parsed_never_falls_back_to_a_new_database(text):
    Path(".env").write_text(f"DISCORD_TOKEN=t\n\n{text}\n", "utf-8")
    with pytest.raises(Failure, match=r"Line 3 of \.env can't be read"):
        config.database()


def test_a_bad_token_is_not_shown():
    Path(".env").write_text('DISCORD_TOKEN="secret')
    with pytest.raises(Failure, match="Line 1") as failure:
        config.token()
    assert "secret" not in str(failure.value)


def test_a_token_file_may_come_from_powershell():
    Path(".env").write_text('DISCORD_TOKEN=\nDISCORD_TOKEN_FILE="token.txt"')
    Path("token.txt").write_text("t\r\n", "utf-16")
    assert config.token() == "t"


def set_in(source, monkeypatch, name, value):
    if source == ".env":
        Path(".env").write_text(
            f"{name}=“{value}”" if value[0] in "\"'" else f"{name}={value}", "utf-8"
        )
    else:
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize("source", [".env", "the environment"])
@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        *(
            ("DISCORD_TOKEN", each, "no need to reset")
            for each in ('"secret"', "Bot secret", "<secret>")
        ),
        ("DISCORD_TOKEN_FILE", "missing.txt", "Can't read missing.txt"),
        ("PROVOCO_DATABASE", '"games.db"', "has quotes"),
        ("PROVOCO_DATABASE", ".", "is a folder"),
        ("PROVOCO_DATABASE", "missing/games.db", "doesn't exist"),
    ],
)
def test_a_setting_that_cannot_be_used_is_refused_with_its_source(
    monkeypatch, source, name, value, cause
):
    set_in(source, monkeypatch, name, value)
    with pytest.raises(Failure, match=cause) as failure:
        config.database(), config.token()
    assert f"{name} in {source}" in str(failure.value) and "secret" not in str(failure.value)


def test_a_refused_token_is_traced_to_the_environment_that_overrode_the_file(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=new")
    monkeypatch.setenv("DISCORD_TOKEN", "old")
    with pytest.raises(Failure, match="DISCORD_TOKEN in the environment"), in_plain_words():
        raise discord.LoginFailure


def test_missing_certificates_are_not_blamed_on_the_network():
    with pytest.raises(Failure, match="Install Certificates") as failure, in_plain_words():
        raise aiohttp.ClientConnectorCertificateError(Mock(), ssl.SSLCertVerificationError())
    assert "network" not in str(failure.value)
