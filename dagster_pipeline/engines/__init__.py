"""Where the work tables live and their SQL runs: one protocol, for DuckDB and for Spark."""
