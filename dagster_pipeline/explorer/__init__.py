"""statusflow explore: the report's sections, served live and for any selection of objects.

A selection is a connection in which temporary tables hide the published ones of the same name
(`selection.sql`), so the sections' queries run on it unchanged. `pages` holds the scripts and
queries that only the explorer has. docs/explore.md says what it does.
"""
