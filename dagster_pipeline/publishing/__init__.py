"""Putting a run's results where users read them."""
