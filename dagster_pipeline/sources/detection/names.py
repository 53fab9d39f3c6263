"""What a column's name suggests, by the vocabulary in names.yml."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import yaml

from dagster_pipeline.sources.values.words import words

_REFERENCE = re.compile(r"\{([a-z_]+)\}")
_ACCENT = re.compile("[\u0300-\u036f]")


def plain_words(name: str) -> str:
    """A name's words without their accents: `dateCréée` is `date creee`."""
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", name)))
    return words(plain)


def suggests(name: str, *kinds: str) -> bool:
    """Whether the name is of any of these kinds."""
    return any(re.fullmatch(_pattern(kind), plain_words(name)) for kind in kinds)


def named_like(kind: str, columns: Iterable[str]) -> list[str]:
    """The columns whose names are of this kind, in their order."""
    return [name for name in columns if suggests(name, kind)]


@cache
def _pattern(kind: str) -> str:
    alternatives = "|".join(_vocabulary()[kind])
    return f"(?:{_REFERENCE.sub(lambda reference: _pattern(reference[1]), alternatives)})"


@cache
def _vocabulary() -> dict[str, list[str]]:
    return yaml.safe_load(Path(__file__).with_name("names.yml").read_bytes())
