"""history.duckdb, and the checks that a source must pass before anything of it is stored."""
