import os
import subprocess
import sys

import pytest


def provoco(*arguments, cwd, **settings):
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "PROVOCO_"))}
    command = [sys.executable, "-m", "provoco", *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=clean | settings, capture_output=True, text=True, timeout=60
    )


# Each of these fails before any connection is tried.
@pytest.mark.parametrize(
    ("dotenv", "cause"),
    [
        ("", "No token"),
        ("DISCORD_TOKEN_FILE=absent", "Can't read absent"),
        ("\ufeffDISCORD_TOKEN=t\r\nPROVOCO_DATABASE=.env/provoco.db", "Can't use the database"),
    ],
)
def test_run_ends_with_one_plain_line(tmp_path, dotenv, cause):
    (tmp_path / ".env").write_text(dotenv, "utf-8")
    done = provoco("run", cwd=tmp_path)
    [line] = done.stderr.splitlines()
    assert cause in line and done.returncode == 1
