"""The table that gives status ids their names: reading it, and matching it to the source."""
