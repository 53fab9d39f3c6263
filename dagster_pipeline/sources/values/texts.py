"""Reading a cell of any type as trimmed text."""

from dagster_pipeline.storage.quoting import literal

SPACES = " \t\r\n\u00a0\ufeff"  # With the no-break space and the byte order mark.
TRUE_TEXTS = ("true", "t", "1", "yes", "y")  # In lower case. Any other text is false.


def as_text(cell: str, cell_type: str) -> str:
    """SQL for a cell's text without the spaces around it, or null if nothing is left."""
    if cell_type in ("DOUBLE", "FLOAT"):  # Data frames store whole numbers so, beside gaps.
        return rf"regexp_replace(nullif(cast({cell} as varchar), 'nan'), '\.0$', '')"
    text = f"cast({cell} as varchar)"
    is_bare = f"{text} between '!' and '~' and {text}[-1] between '!' and '~'"  # Quicker than trim.
    return f"case when {is_bare} then {text} else nullif(trim({text}, {literal(SPACES)}), '') end"
