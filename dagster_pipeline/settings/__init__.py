"""The settings: their declaration, their kinds of value, and reading them from flags and a file."""
