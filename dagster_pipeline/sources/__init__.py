"""From what users have to the raw tables."""
