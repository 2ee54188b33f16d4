"""Reads a time zone. Abbreviations with rival meanings, such as CST and IST, are left out."""

import re
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

HOURS_AHEAD = {
    "utc": 0, "gmt": 0, "z": 0, "jst": 9, "kst": 9, "hkt": 8, "sgt": 8, "msk": 3,
    "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3,
    "est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
    "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13,
}  # fmt: skip
# These follow summer time.
REGIONS = {
    "et": "America/New_York",
    "ct": "America/Chicago",
    "mt": "America/Denver",
    "pt": "America/Los_Angeles",
}
LARGEST_OFFSET = timedelta(hours=14)

_NAME = re.compile(rf"(?<![a-z])({'|'.join([*HOURS_AHEAD, *REGIONS])}|[a-z]+/[a-z_/-]+)$")
# A bare minus may be a date's dash or begin a range, so it needs ISO's T, or four digits.
_OFFSET = re.compile(
    r"(?:(?:utc|gmt) ?(?=[+-])|(?=\+)|(?<=t\d\d:\d\d)|(?<=:\d\d:\d\d)|(?<=:\d\d )(?=-\d{4}$))"
    r"(?P<sign>[+-]) ?(?P<hours>\d{1,2})(?::?(?P<minutes>[0-5]\d))?$"
)


def split_zone(text: str) -> tuple[str, tzinfo | None]:
    """Plain text without the zone that ends it, and that zone if there is one."""
    if found := _OFFSET.search(text):
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        if offset <= LARGEST_OFFSET:
            return text[: found.start()], timezone(-offset if found["sign"] == "-" else offset)
    elif (found := _NAME.search(text)) and (zone := _named(found[0])):
        return text[: found.start()], zone
    return text, None


def _named(name: str) -> tzinfo | None:
    if name in HOURS_AHEAD:
        return timezone(timedelta(hours=HOURS_AHEAD[name]))
    key = REGIONS.get(name) or next((k for k in available_timezones() if k.lower() == name), None)
    return ZoneInfo(key) if key else None
