"""Working time counted one minute after another, to check the working clock against."""

import numpy as np
import pandas as pd

MINUTE = pd.Timedelta(minutes=1)


class Minutes:
    """Every minute between two UTC times. `hours` are pairs such as ("09:00", "17:00")."""

    def __init__(self, first, last, hours, *, zone="UTC", days=range(5), holidays=()):
        self.first = pd.Timestamp(first)
        wall = pd.date_range(first, last, freq="min", tz="UTC").tz_convert(zone).tz_localize(None)
        is_working = np.zeros(len(wall), bool)
        for opens, closes in hours:
            opens, closes = pd.Timedelta(f"{opens}:00"), pd.Timedelta(f"{closes}:00")
            length = closes - opens if closes > opens else closes - opens + pd.Timedelta(days=1)
            day = (wall - opens).normalize()  # That on which the latest such shift began.
            is_workday = day.day_of_week.isin(days) & ~day.isin(pd.to_datetime(list(holidays)))
            is_working |= is_workday & (wall - opens - day < length)
        self.counts = np.append(0, is_working.cumsum())

    def before(self, times):
        return self.counts[((pd.DatetimeIndex(times) - self.first) // MINUTE).to_numpy()]

    def seconds_between(self, starts, ends):
        return 60 * (self.before(ends) - self.before(starts))

    def after(self, starts, seconds):
        """The first moments by which so much working time has passed."""
        minutes = np.searchsorted(self.counts, self.before(starts) + np.asarray(seconds) // 60)
        return self.first + pd.to_timedelta(minutes, "min")
