"""Download: many records in one zip."""

from collections.abc import Sequence
from functools import partial

from provoco.chat.requests.rate_limiter import Allowance
from provoco.chat.requests.request import Request
from provoco.chat.screens.markdown import sentences
from provoco.chat.screens.screen import Attachment, Screen
from provoco.match.rules.archive import MOST_DOWNLOADED, MOST_MEGABYTES
from provoco.match.store import record_zip
from provoco.match.store.match_rows import RowTypes
from provoco_engine.errors import Refusal
from provoco_engine.text import Plural, Text

DOWNLOADS = Allowance(5)


async def send(request: Request, name: str, match_ids: Sequence[int]) -> None:
    """Of games that this person may see. It comes beside the panel, which stays as it is."""
    if not match_ids:
        raise Refusal(Text("There are no finished games to download. See yours in /history."))
    user_id, services = request.interaction.user.id, request.services
    if_busy = Text("I'm still packing your last download. Ask again once it has arrived.")
    with services.limiter.spend(DOWNLOADS, user_id, if_busy):
        path, most_bytes = request.host.database.path, MOST_MEGABYTES * 10**6
        job = partial(
            record_zip.build,
            path,
            RowTypes.of(request.host.hooks),
            match_ids[:MOST_DOWNLOADED],
            most_bytes,
        )
        zipped = await request.host.workers.run(request.player, job)
        text: Text = Plural(
            "Here is {count:,} game, as a record in a zip.",
            "Here are {count:,} games, with a record for each.",
            count=zipped.games,
        )
        if zipped.games < len(match_ids):
            cut_short = Text(
                "Some were left out: a download holds the latest {games:,} games, up to "
                "{megabytes} MB. Narrow /history by player or game for the rest.",
                games=MOST_DOWNLOADED,
                megabytes=MOST_MEGABYTES,
            )
            text = sentences(text, cut_short)
        screen = Screen(text, [Attachment(f"{name}.zip", [partial(bytes, zipped.content)])])
        if not await request.replies.send(screen, request.catalog, replacing=False):
            raise Refusal(Text("Discord didn't take that file. Try again in a moment."))
