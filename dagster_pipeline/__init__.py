"""The Dagster assets, their settings, sources and warehouse, and the command line."""
