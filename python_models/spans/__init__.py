"""Spans and their targets: the clock of working time, and the chances of open objects."""
