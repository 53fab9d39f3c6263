"""Which spellings are one name. The history stores these keys, so a change needs a migration."""

import re
import string
import unicodedata

_FULL_WIDTH_OFFSET = 0xFEE0  # From an ASCII character to its full-width form.


def column_key(name: str) -> str:
    """What the spellings of one header share: `Case ID`, `case_id` and `CaseId` are one name."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name).casefold())


def narrowed(text: str, plain: str = "0123456789.,:/-") -> str:
    """SQL for text with East Asian keyboards' full-width forms of these characters made plain."""
    wide = "".join(chr(ord(character) + _FULL_WIDTH_OFFSET) for character in plain)
    return f"translate({text}, '{wide}', '{plain}')"


def spelling_key(text: str) -> str:
    """SQL for what the spellings of one status or process share. Must equal dbt's status_key."""
    plain = narrowed(text, string.digits + string.ascii_letters)
    spaced = rf"regexp_replace(lower(nfc_normalize({plain})), '[\s\p{{Z}}]+', ' ', 'g')"
    return rf"regexp_replace({spaced}, '^(-?\d+)\.0$|\.$', '\1')"
