"""What onlookers do in a game under way."""

from provoco.base.rules.players import Player
from provoco.base.runtime.host import Host
from provoco.base.store import blocks, players
from provoco.base.store.database import Reader
from provoco.features.guessing import rules, store
from provoco.features.guessing.rules import BestGuesser
from provoco.match.rules.match import Match
from provoco.match.rules.play import MovedOn
from provoco.match.rules.state import Ending
from provoco.match.store import guesses, matches
from provoco_engine import Side
from provoco_engine.moves import read_move


async def guess(host: Host, match_id: int, player: Player, text: str, serial: int) -> None:
    """Guess the move that follows the board with this serial."""
    async with host.transaction() as db:
        match = await matches.get(db, match_id)
        if serial != match.serial:
            raise MovedOn(match)
        rules.require_open(match, player)
        player = await players.enrol(db, player)
        await guesses.put(db, match, player, read_move(match.position, text).text)


async def best_guesser(db: Reader, match: Match) -> BestGuesser | None:
    """The game's best guesser, left unnamed if either player has blocked them."""
    annulled = match.result and match.result.ending is Ending.ANNULLED
    if annulled or match.kind.everyone_plays or not (best := await store.best(db, match.id)):
        return None
    player_id, score = best
    guesser = await players.get(db, player_id)
    blocked = [await blocks.exists(db, match.player(side), guesser) for side in Side]
    return BestGuesser(None if any(blocked) else guesser, *score)
