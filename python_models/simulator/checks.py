"""Range checks on arguments. Each is written so that NaN fails it."""

import math


def require_share(name: str, value: float) -> None:
    """Raise a ValueError that names the argument, unless it is from 0 to 1."""
    if not 0 <= value <= 1:
        raise ValueError(f"{name} is {value}; give a share from 0 to 1, such as 0.05.")


def require_positive(name: str, value: float) -> None:
    """Raise a ValueError that names the argument, unless it is finite and above 0."""
    if not 0 < value < math.inf:
        raise ValueError(f"{name} is {value}; give a finite number above 0.")


def require_at_least(name: str, value: float, minimum: int) -> None:
    """Raise a ValueError that names the argument, unless it is finite and `minimum` or more."""
    if not minimum <= value < math.inf:
        raise ValueError(f"{name} is {value}; give a finite number of {minimum} or more.")
