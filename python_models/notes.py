"""What an analysis has to tell the reader of its results."""

from collections.abc import Mapping

import pandas as pd


def note_table(messages: Mapping[str, str]) -> pd.DataFrame:
    """topic and message."""
    return pd.DataFrame(list(messages.items()), columns=["topic", "message"])
