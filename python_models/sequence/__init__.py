"""What comes next given the history, and what is unusual."""
