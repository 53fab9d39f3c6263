"""Telling a currency's code or sign from other letters beside a number."""

import unicodedata
from functools import cache

from dagster_pipeline.sources.values.languages import LANGUAGES, folded

# In common use, though CLDR has them for no language of ours. As `_key` spells them.
_MORE_SIGNS = "s$ u$s s/ fr sfr lei tl руб грн 円 원 rmb eur euro usd gbp chf"  # noqa: RUF001


def is_currency(text: str) -> bool:
    """Whether the text is an ISO 4217 code, a sign such as `€`, `R$` or `zł`, or a code and a sign.

    `k€` and `M$` are not, since they change the amount.
    """
    letters = "".join(part for part in text if unicodedata.category(part) != "Sc").strip()
    return not letters or letters in _codes() or _key(text) in _signs()


@cache
def _codes() -> set[str]:
    from babel.numbers import list_currencies

    return list_currencies()


@cache
def _signs() -> set[str]:
    from babel import Locale

    signs = {sign for code in LANGUAGES for sign in Locale.parse(code).currency_symbols.values()}
    keys = {_key(sign) for sign in signs - _codes()} | set(_MORE_SIGNS.split())
    return {key for key in keys if len(key) > 1 or not key.isascii()}  # F1 is no amount.


def _key(sign: str) -> str:
    return folded(sign).replace(".", "").replace(" ", "").replace("\N{RIGHT-TO-LEFT MARK}", "")
