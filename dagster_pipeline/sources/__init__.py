"""From what users have to raw.events. Start at reading.py, which has the three stages in order."""
