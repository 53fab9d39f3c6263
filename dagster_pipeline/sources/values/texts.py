"""Reading a cell of any type as trimmed text, and texts with a fixed meaning."""

from dagster_pipeline.storage.quoting import literal

SPACES = " \t\r\n\u00a0\ufeff"  # With the no-break space and the byte order mark.
TRUE_TEXTS = ("true", "t", "1", "yes", "y")  # In lower case. Any other text is false.
# What people and programs write where a time or an amount is missing. In lower case.
_PLACEHOLDERS = (
    *("null", "(null)", "<null>", "none", "nil", "na", "n/a", "#n/a", "n.a.", "<na>", "nan", "nat"),
    *("undefined", "unknown", "tbd", "inf", "infinity"),
)


def is_placeholder(text: str) -> str:
    """SQL for whether a text stands for no value, like `N/A`, `-` or MySQL's `0000-00-00`."""
    is_blank = f"translate({text}, '0-\u2013\u2014?./: TZ', '') = ''"
    is_dumped_null = f"{text} = concat(chr(92), 'N')"  # The engines escape a backslash differently.
    return f"(lower({text}) in {_PLACEHOLDERS} or {is_blank} or {is_dumped_null})"


def as_text(cell: str, cell_type: str) -> str:
    """SQL for a cell's text without the spaces around it, or null if nothing is left."""
    if cell_type in ("DOUBLE", "FLOAT"):  # Data frames store whole numbers so, beside gaps.
        return rf"regexp_replace(nullif(cast({cell} as varchar), 'nan'), '\.0$', '')"
    text = f"cast({cell} as varchar)"
    is_bare = f"{text} between '!' and '~' and {text}[-1] between '!' and '~'"  # Quicker than trim.
    return f"case when {is_bare} then {text} else nullif(trim({text}, {literal(SPACES)}), '') end"
