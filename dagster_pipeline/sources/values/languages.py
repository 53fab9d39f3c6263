"""The words in dates and times, in the common languages. They come from CLDR, through Babel."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache

# Each must write Gregorian years, and keep its months apart when `folded`. Thai and Hindi do not.
LANGUAGES = (
    *("ar", "bg", "ca", "cs", "da", "de", "el", "en", "es", "et", "fi", "fr", "hr", "hu"),
    *("id", "is", "it", "ja", "ko", "lt", "ms", "nb", "nl", "pl", "pt", "ro", "ru", "sk", "sl"),
    *("sr", "sr_Latn", "sv", "tr", "uk", "vi", "zh", "zh_Hant"),
)
ENGLISH_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_ENGLISH_FILLERS = """monday tuesday wednesday thursday friday saturday sunday
    mon tue tues wed weds thu thur thurs fri sat sun st nd rd th of at t h"""
# What Excel and older versions of Java write, and Babel's data lacks.
_MORE_MONTHS = {"de": {"mrz": 3, "maerz": 3, "janner": 1}}
_MORE_PERIODS = {"de": {"vorm": 0, "nachm": 12}}
_MORE_FILLERS = "um uhr a la las as alle ore om kl klo er o den 時 时 시 分 분 秒 초"
_SHORTEST_ABBREVIATION = 3
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Vocabulary:
    """One language's words, as `folded` spells them.

    Attributes:
        months: The number of each month's names, in full, abbreviated and in the genitive.
        periods: The hour at which a.m. and p.m. begin, by their letters.
        fillers: Words that add nothing to a time, such as weekdays and the `de` of `1 de mayo`.
    """

    months: Mapping[str, int]
    periods: Mapping[str, int]
    fillers: frozenset[str]

    def month(self, word: str) -> int | None:
        """The month with this name. Programs cut names short as they please, so its start will do."""
        if word in self.months or len(word) < _SHORTEST_ABBREVIATION:
            return self.months.get(word)
        numbers = {number for name, number in self.months.items() if name.startswith(word)}
        return numbers.pop() if len(numbers) == 1 else None


# Written out, since loading Babel's data takes half a second.
_ENGLISH = Vocabulary(
    months={
        spelling: number
        for number, name in enumerate(ENGLISH_MONTHS, 1)
        for spelling in (name, name[:_SHORTEST_ABBREVIATION])
    },
    periods={"am": 0, "pm": 12},
    fillers=frozenset(_ENGLISH_FILLERS.split()),
)


def folded(text: str) -> str:
    """The text without capitals, accents or full-width forms."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize(
        "NFKD", text.casefold().replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
    )
    letters = (part for part in parts if not unicodedata.category(part).startswith("M"))
    return unicodedata.normalize("NFC", "".join(letters))


def words_in(text: str) -> list[str]:
    """The runs of letters in a text, folded."""
    return _WORD.findall(folded(text))


def vocabularies(words: Collection[str]) -> dict[str, Vocabulary]:
    """The languages to look these words up in, by their codes: only English, if it has them all."""
    if all(
        word in _ENGLISH.fillers or word in _ENGLISH.periods or _ENGLISH.month(word)
        for word in words
    ):
        return {"en": _ENGLISH}
    return {code: _ENGLISH if code == "en" else _from_babel(code) for code in LANGUAGES}


@cache
def _from_babel(code: str) -> Vocabulary:
    from babel import Locale

    locale = Locale.parse(code)
    months = dict(_MORE_MONTHS.get(code, {}))
    fillers = [_MORE_FILLERS]
    for context in ("format", "stand-alone"):
        for width in ("abbreviated", "wide"):
            for number, name in locale.months[context][width].items():
                if not re.search(r"\d", name):  # A name such as 3月 is read by its number.
                    *prepositions, word = words_in(name)
                    months[word] = number
                    fillers += prepositions
            fillers += locale.days[context][width].values()
    # A date pattern's own words stand between its fields, which Babel marks as %(MMMM)s.
    fillers += [re.sub(r"%\(\w+\)s", " ", form.format) for form in locale.date_formats.values()]
    names = locale.day_periods["format"]["abbreviated"]
    periods = {"".join(words_in(names[half])): hour for half, hour in _ENGLISH.periods.items()}
    return Vocabulary(
        months, periods | _MORE_PERIODS.get(code, {}), frozenset(words_in(" ".join(fillers)))
    )
