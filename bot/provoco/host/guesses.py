"""What onlookers do in a game under way."""

from provoco.core import guesses as rules
from provoco.core.play import MovedOn
from provoco.core.players import Player
from provoco.host.host import Host
from provoco.store import guesses, matches, players
from provoco_engine.moves import read_move


async def guess(host: Host, match_id: int, player: Player, text: str, serial: int) -> Player:
    """Guess the move that follows the board with this serial. Gives the player, as now stored."""
    async with host.transaction() as db:
        match = await matches.get(db, match_id)
        if serial != match.serial:
            raise MovedOn(match)
        rules.require_open(match, player)
        player = await players.enrol(db, player)
        await guesses.put(db, match, player, read_move(match.position, text).text)
    return player
