from tests.loopback.conftest import bot

__all__ = ["bot"]
