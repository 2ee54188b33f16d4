"""`.env` as people save and type it."""

from pathlib import Path

import pytest

from provoco.cli import config
from provoco.cli.failure import Failure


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
