"""The two ways in which a run can fail with something to say."""


class InputError(Exception):
    """The source or the settings are wrong. The message names the cause and the remedy."""


class RunError(Exception):
    """The input was acceptable, but the run could not finish."""
