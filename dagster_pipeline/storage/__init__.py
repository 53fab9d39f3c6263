"""Files that outlast a run: replacing them safely, and the stored history."""
