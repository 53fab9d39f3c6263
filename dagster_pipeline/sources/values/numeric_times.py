"""SQL for times that are written as one number."""

# Spreadsheets count days from this date. Only those from 1954 to 2119 are taken for times.
_SERIAL_EPOCH = "1899-12-30"
_LEAST_SERIAL = 20_000
_MOST_SERIAL = 80_000
_OPEN_END_SERIAL = 2_958_465  # 9999-12-31.
# From 1973 to 2286, Unix times in seconds lie between these powers of ten. So seconds and their
# thousandths, millionths and billionths have ranges that do not overlap.
_LEAST_UNIX_POWER = 8
_MOST_UNIX_POWER = 10
_UNIX_FRACTION_DIGITS = (0, 3, 6, 9)


def from_serial(number: str) -> str:
    """SQL for a spreadsheet's count of days as a local time."""
    return f"""case
        when {number} between {_LEAST_SERIAL} and {_MOST_SERIAL} or floor({number}) = {_OPEN_END_SERIAL}
            then timestamp '{_SERIAL_EPOCH}' + to_seconds(round({number} * 86400))
    end"""


def from_unix(number: str) -> str:
    """SQL for a Unix time, whose unit is told by its size."""
    by_unit = " ".join(
        f"when {number} between 1e{_LEAST_UNIX_POWER + digits} and 1e{_MOST_UNIX_POWER + digits} "
        f"then make_timestamp(cast(cast({number} * 1000000 as hugeint) // {10**digits} as bigint))"
        for digits in _UNIX_FRACTION_DIGITS
    )
    return f"case {by_unit} end"
