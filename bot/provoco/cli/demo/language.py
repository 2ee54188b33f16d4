"""Sets the simulated Discord to a language. simcord itself knows only en-US."""

from collections.abc import Iterable
from typing import Any

import discord
import simcord.interactions

from provoco.chat.screens.languages import LANGUAGES, language_for
from provoco.cli.failure import Failure
from provoco_engine.words import one_of


def locale_of(language: str) -> str:
    if language not in LANGUAGES:
        raise Failure(f"The demo doesn't speak {language}. Pick {one_of(LANGUAGES)}.")
    return next(each.value for each in discord.Locale if language_for(each.value) == language)


def set_everyones_locale(locale: str) -> None:
    usual = simcord.interactions.base_payload

    def localised(*arguments: Any, **keywords: Any) -> Any:
        record, payload = usual(*arguments, **keywords)
        return record, {**payload, "locale": locale}

    simcord.interactions.base_payload = localised


def show_translations(entries: Iterable[dict[str, Any]], locale: str) -> None:
    """Of synced commands, with their options and choices, as Discord's command picker would."""
    for entry in entries:
        for field in ("name", "description"):
            if translated := entry.get(f"{field}_localizations", {}).get(locale):
                entry[field] = translated
        show_translations([*entry.get("options", []), *entry.get("choices", [])], locale)
