"""The assets of the graph: the source, dbt, one file per analysis, and the published copy."""
