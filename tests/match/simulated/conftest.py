import pytest

from tests import shortcuts


@pytest.fixture(autouse=True)
def with_shortcuts(monkeypatch):
    shortcuts.take(monkeypatch)
    shortcuts.do_without_threads(monkeypatch)
